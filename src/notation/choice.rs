use super::NameKey;

/// One value that an option can take.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Choice {
    /// Canonical forms and the store hold this, so it can never change.
    pub value: &'static str,
    /// What a menu shows.
    pub title: &'static str,
    /// What else players call it.
    pub aliases: &'static [&'static str],
}

impl Choice {
    pub const fn new(value: &'static str, title: &'static str) -> Self {
        Self { value, title, aliases: &[] }
    }

    pub const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.value, self.title].into_iter().chain(self.aliases.iter().copied())
    }

    /// The one of `choices` that `typed` spells.
    pub fn find(choices: &'static [Self], typed: &str) -> Option<&'static Self> {
        let key = NameKey::new(typed);
        let is_spelled =
            |choice: &&Self| choice.spellings().any(|known| NameKey::new(known).is_same_as(&key));
        choices
            .iter()
            .find(|choice| choice.value == typed)
            .or_else(|| choices.iter().find(is_spelled))
    }
}
