//! Tables of rules, built in from `data/`: one JSON value a line.

use serde::Deserialize;

/// Declares a list of rows that is read on first use, and a test that reads it. A row may borrow
/// its text as `&'static str`, so long as that text holds no backslash.
macro_rules! table {
    ($(#[$doc:meta])* $visibility:vis static $NAME:ident: [$Row:ty] = $file:literal) => {
        $(#[$doc])*
        $visibility static $NAME: std::sync::LazyLock<Vec<$Row>> = std::sync::LazyLock::new(|| {
            let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/", $file));
            $crate::data::rows($file, text)
        });

        #[cfg(test)]
        #[allow(non_snake_case)]
        mod $NAME {
            #[test]
            fn has_sound_rows() {
                assert!(!super::$NAME.is_empty());
            }
        }
    };
}

pub(crate) use table;

/// A bad row is a fault in the program, which its table's test finds.
pub(crate) fn rows<Row: Deserialize<'static>>(file: &str, text: &'static str) -> Vec<Row> {
    let rows: Result<_, _> = serde_json::Deserializer::from_str(text).into_iter().collect();
    rows.unwrap_or_else(|fault| panic!("data/{file}: {fault}"))
}
