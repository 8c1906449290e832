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
    /// The answer in one line, such as "Attacker wins 82.5%".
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

    /// The steps as a report of their own, if they were asked for.
    pub(crate) fn working_report(&self) -> Option<Report> {
        (!self.working.is_empty()).then(|| Report {
            sections: self.working.clone(),
            assumptions: self.report.assumptions.clone(),
            question: self.report.question.clone(),
            ..Report::new(format!("Working: {}", self.report.headline))
        })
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
