use std::fmt;

use serde_json::Value;

use crate::notation::Request;
use crate::report::{Report, Section};

/// A solved question. It prints as plain text.
#[derive(Debug, Clone)]
pub struct Answer {
    pub(crate) report: Report,
    /// Empty unless it was asked for.
    pub(crate) working: Vec<Section>,
    pub(crate) json: Value,
}

impl Answer {
    /// The answer in one line, such as "Good wins 62.6%".
    pub fn headline(&self) -> &str {
        &self.report.headline
    }

    /// The unrounded figures. It is `null` for a table or for help.
    pub fn json(&self) -> &Value {
        &self.json
    }

    /// The question with its names and defaults resolved. Asking it gives this answer again.
    pub fn canonical(&self) -> Option<&Request> {
        self.report.question.as_ref()
    }

    /// The second tier as a report of its own, with the working if that was asked for.
    #[cfg(feature = "bot")]
    pub(crate) fn details(&self) -> Report {
        Report {
            sections: [self.report.detail_sections(), self.working.clone()].concat(),
            footer: self.report.footer.clone(),
            question: self.report.question.clone(),
            ..Report::new(format!("Details: {}", self.report.headline))
        }
    }
}

impl From<Report> for Answer {
    fn from(report: Report) -> Self {
        Self { report, working: Vec::new(), json: Value::Null }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.report.to_text(Request::to_string))
    }
}
