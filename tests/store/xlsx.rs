//! Writes small workbooks from their XML, so that a test can also write what no program would.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Each field is the XML inside an element, or after those that the sheets need.
#[derive(Default)]
pub struct Book {
    pub tabs: Vec<Tab>,
    pub strings: String,
    /// Style 0 is plain, and style 1 is a date.
    pub styles: String,
    pub settings: String,
    pub other_parts: Vec<(&'static str, String)>,
}

#[derive(Default)]
pub struct Tab {
    pub name: String,
    pub is_hidden: bool,
    pub rows: String,
    pub after_rows: String,
}

impl Tab {
    /// A line is a row, and `|` divides cells. A cell is a number, text, or its own XML.
    pub fn new(name: &str, lines: &str) -> Self {
        let cell = |text: &str| match text {
            "" => "<c/>".to_owned(),
            _ if text.starts_with('<') => text.to_owned(),
            _ if text.parse::<f64>().is_ok() => format!("<c><v>{text}</v></c>"),
            _ => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
        };
        let row = |line: &str| {
            ["<row>", &String::from_iter(line.split('|').map(cell)), "</row>"].concat()
        };
        Self { name: name.to_owned(), rows: lines.lines().map(row).collect(), ..Self::default() }
    }
}

impl Book {
    /// With one sheet, `Units`.
    pub fn of(lines: &str) -> Self {
        Self::with(vec![Tab::new("Units", lines)])
    }

    pub fn with(tabs: Vec<Tab>) -> Self {
        Self { tabs, ..Self::default() }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let relation = |id: usize, kind: &str, target: &str| {
            format!("<Relationship Id='r{id}' Type='{RELATION}/{kind}' Target='{target}'/>")
        };
        let (mut sheets, mut relations, mut parts) = (String::new(), String::new(), Vec::new());
        let paths: Vec<_> = (0..self.tabs.len()).map(|id| format!("xl/sheet{id}.xml")).collect();
        for (id, Tab { name, is_hidden, rows, after_rows }) in self.tabs.iter().enumerate() {
            let state = if *is_hidden { "hidden" } else { "visible" };
            sheets += &format!("<sheet name='{name}' state='{state}' r:id='r{id}'/>");
            relations += &relation(id, "worksheet", &format!("sheet{id}.xml"));
            let xml = format!("<worksheet><sheetData>{rows}</sheetData>{after_rows}</worksheet>");
            parts.push((paths[id].as_str(), xml));
        }
        let Self { strings, styles, settings, .. } = self;
        let root = relation(0, "officeDocument", "xl/workbook.xml");
        let formats = "<cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs>";
        parts.extend([
            ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
            ("xl/_rels/workbook.xml.rels", format!("<Relationships>{relations}</Relationships>")),
            (
                "xl/workbook.xml",
                format!("<workbook><sheets>{sheets}</sheets>{settings}</workbook>"),
            ),
            ("xl/sharedStrings.xml", format!("<sst>{strings}</sst>")),
            ("xl/styles.xml", format!("<styleSheet>{formats}{styles}</styleSheet>")),
        ]);
        parts.extend(self.other_parts.iter().cloned());
        zipped(&parts)
    }
}

pub fn zipped(parts: &[(&str, String)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
