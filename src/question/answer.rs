use std::fmt;

use serde_json::Value;

use crate::notation::Request;
use crate::report::{Facts, Section};

/// A solved question. It prints as plain text.
#[derive(Debug, Clone)]
pub struct Answer {
    headline: String,
    pub(crate) facts: Facts,
    /// Empty unless it was asked for.
    pub(crate) working: Vec<Section>,
    pub(crate) json: Value,
}

impl Answer {
    pub(crate) fn new(facts: Facts, json: Value) -> Self {
        Self { headline: facts.headline.to_string(), facts, working: Vec::new(), json }
    }

    pub(crate) fn with(self, change: impl FnOnce(Facts) -> Facts) -> Self {
        Self { working: self.working, ..Self::new(change(self.facts), self.json) }
    }

    /// The answer in one line, such as "Good wins 62.6%".
    pub fn headline(&self) -> &str {
        &self.headline
    }

    /// The unrounded figures. It is `null` for a table or for help.
    pub fn json(&self) -> &Value {
        &self.json
    }

    /// The question with its names and defaults resolved. Asking it gives this answer again.
    pub fn canonical(&self) -> Option<&Request> {
        self.facts.question.as_ref()
    }
}

impl From<Facts> for Answer {
    fn from(facts: Facts) -> Self {
        Self::new(facts, Value::Null)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.facts.in_full(&self.working).to_text(Request::to_string))
    }
}
