//! The composer: lays facts out for a terminal, for a phone and for Details.

use super::{Chart, Fact, Facts, Finding, Plot, Report, Section, Unused};

impl Facts {
    /// Everything, for a terminal or a file.
    pub fn in_full(&self, working: &[Section]) -> Report {
        let mut report = self.laid_out(&self.findings, &self.plots);
        report.sections.extend(self.lesser_sections(working));
        report
    }

    pub(super) fn lesser_sections(&self, working: &[Section]) -> Vec<Section> {
        let assumed = Section::lines("Assumed", &self.assumptions);
        let assumed = (!self.assumptions.is_empty()).then_some(assumed);
        self.details.iter().cloned().chain(assumed).chain(working.iter().cloned()).collect()
    }

    pub(super) fn laid_out(&self, findings: &[Finding], plots: &[Plot]) -> Report {
        let warnings = self.warnings.iter().cloned().chain(Unused::line(&self.unused));
        let findings = findings.iter().map(|finding| finding.fact.stressed());
        let title: &Fact = self.chart_title.as_ref().unwrap_or(&self.headline);
        Report {
            lines: findings.chain(warnings.map(|warning| format!("⚠ {warning}"))).collect(),
            sections: self.sections.clone(),
            chart: (!plots.is_empty()).then(|| Chart::new(title.brief(), plots.to_vec())),
            footer: self.footer.clone(),
            question: self.question.clone(),
            ..Report::new(self.headline.to_string())
        }
    }

    #[cfg(feature = "bot")]
    pub fn for_phone(&self) -> Report {
        self.laid_out(&self.findings, &self.plots)
    }

    #[cfg(feature = "bot")]
    pub fn for_details(&self, working: &[Section]) -> Report {
        Report {
            sections: self.lesser_sections(working),
            footer: self.footer.clone(),
            question: self.question.clone(),
            ..Report::new(format!("Details: {}", self.headline))
        }
    }
}
