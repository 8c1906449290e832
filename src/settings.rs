//! Settings, from the environment or from `.env` in the working folder.

use std::collections::HashMap;
use std::env::{self, VarError};
use std::path::PathBuf;

use thiserror::Error;

/// It never holds the value, which may be a secret.
#[derive(Debug, Clone, PartialEq, Error)]
#[error("{name} {problem}")]
pub(crate) struct SettingError {
    pub name: &'static str,
    pub problem: String,
}

/// What `.env` holds. A line that cannot be read matters only when its setting is asked for.
#[derive(Debug, Default)]
pub(crate) struct Settings {
    file: HashMap<String, Option<String>>,
}

impl Settings {
    pub fn load() -> Self {
        std::fs::read(".env").map(|bytes| Self::from_file(&bytes)).unwrap_or_default()
    }

    fn from_file(bytes: &[u8]) -> Self {
        // Windows editors add a byte-order mark, and PowerShell writes UTF-16.
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let entries = text.lines().filter_map(|line| {
            match dotenvy::from_read_iter(line.as_bytes()).next()? {
                Ok((name, value)) => Some((name, Some(value))),
                Err(_) => {
                    let mut words = line.split(['=', ':', ' ']);
                    Some((words.find(|word| !["", "export"].contains(word))?.to_owned(), None))
                }
            }
        });
        Self { file: entries.collect() }
    }

    /// The environment wins over the file, and an empty value is no value.
    pub fn text(&self, name: &'static str) -> Result<Option<String>, SettingError> {
        let fault = |problem: &str| SettingError { name, problem: problem.to_owned() };
        let value = match (env::var(name), self.file.get(name)) {
            (Ok(value), _) if !value.trim().is_empty() => value,
            (Err(VarError::NotUnicode(_)), _) => return Err(fault("is not valid text.")),
            (_, Some(Some(value))) => value.clone(),
            (_, Some(None)) => {
                return Err(fault(
                    "cannot be read from .env. Write it as NAME=value, and put the value in \
                     single quotes if it has spaces or backslashes.",
                ));
            }
            (_, None) => return Ok(None),
        };
        Ok(Some(value.trim().to_owned()).filter(|value| !value.is_empty()))
    }

    /// `expected` ends the sentence "NAME must be".
    pub fn parsed<T>(
        &self,
        name: &'static str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, SettingError> {
        let malformed = || SettingError { name, problem: format!("must be {expected}.") };
        self.text(name)?.map(|text| parse(&text).ok_or_else(malformed)).transpose()
    }

    /// No shell reads `.env`, so a `~` at the start is expanded here.
    pub fn database(&self) -> Result<Option<PathBuf>, SettingError> {
        let name = "ODDJUTANT_DB";
        let Some(text) = self.text(name)? else { return Ok(None) };
        let path = PathBuf::from(&text);
        let expanded = match path.strip_prefix("~") {
            Ok(rest) => dirs::home_dir().map(|home| home.join(rest)),
            Err(_) => Some(path).filter(|_| !text.starts_with('~')),
        };
        let problem = "may use `~` only as `~/`, for your home folder. Write the path in full.";
        let is_sound = |path: &PathBuf| path.iter().all(|part| part != "~");
        let path = expanded.filter(is_sound);
        path.map(Some).ok_or_else(|| SettingError { name, problem: problem.to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAME: &str = "ODDJUTANT_ONLY_IN_TESTS";

    #[test]
    fn a_file_saved_on_windows_is_read() {
        let text = format!("\u{feff}{NAME}=one.two\r\n# A comment\r\n");
        let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf_16] {
            assert_eq!(Settings::from_file(bytes).text(NAME), Ok(Some("one.two".to_owned())));
        }
    }

    #[test]
    fn a_bad_line_names_its_setting_and_spoils_no_other() {
        let settings = Settings::from_file(format!("{NAME}=my secret\n{NAME}_TOO=1\n").as_bytes());
        let message = settings.text(NAME).unwrap_err().to_string();
        assert!(message.starts_with(NAME) && !message.contains("secret"), "{message}");
        assert_eq!(settings.text("ODDJUTANT_ONLY_IN_TESTS_TOO"), Ok(Some("1".to_owned())));
    }
}
