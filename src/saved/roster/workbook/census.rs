//! A look through a workbook's XML before the library has it.
//!
//! The library copies a font and a number format into each style, and a path into each sheet. So a
//! small file could take any amount of memory, unless those are limited in number and in length.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::fault::{damaged, too_big};
use crate::notation::Refusal;
use crate::report::Figure;

struct Limit {
    elements: &'static [&'static str],
    most: usize,
    called: &'static str,
}

const LIMITS: [Limit; 4] = [
    Limit { elements: &["sheet"], most: 100, called: "sheets" },
    Limit { elements: &["xf", "font", "fill", "border"], most: 20_000, called: "styles" },
    Limit { elements: &["mergeCell"], most: 10_000, called: "merged ranges" },
    Limit { elements: &["si"], most: 200_000, called: "different texts" },
];

/// Excel allows a number format 255 characters, and the name of a font or a sheet 31.
const LONGEST_TAG: usize = 1000;
/// Room for a link's address.
const LONGEST_PATH: usize = 20_000;

#[derive(Default)]
pub(super) struct Census {
    counts: [usize; LIMITS.len()],
    /// It has comments, pictures, charts or text boxes.
    pub has_extras: bool,
    /// The program that wrote it left its formulas for a spreadsheet to work out.
    pub awaits_calculation: bool,
}

impl Census {
    /// Gives back the part as far as it is XML. The rest matters only if the part is needed, and
    /// then the library finds it cut short.
    pub fn take<'a>(&mut self, part: &'a [u8]) -> Result<&'a [u8], Refusal> {
        let mut reader = Reader::from_reader(part);
        reader.config_mut().check_end_names = false;
        loop {
            let unread = reader.get_ref().len();
            match reader.read_event() {
                Ok(Event::Start(tag) | Event::Empty(tag)) => self.note(&tag)?,
                Ok(Event::Eof) => return Ok(part),
                Ok(_) => {}
                Err(_) => return Ok(&part[..part.len() - unread]),
            }
        }
    }

    fn note(&mut self, tag: &BytesStart) -> Result<(), Refusal> {
        let element = tag.local_name();
        let element: &str = element.as_ref();
        match element {
            "name" | "numFmt" if !is_sound_style(tag) => return Err(damaged(())),
            "sheet" if tag.len() > LONGEST_TAG => return Err(damaged(())),
            "Relationship" if tag.len() > LONGEST_PATH => return Err(damaged(())),
            "comment" | "oneCellAnchor" | "twoCellAnchor" | "absoluteAnchor" => {
                self.has_extras = true;
            }
            "calcPr" => {
                let flag = tag.try_get_attribute("fullCalcOnLoad").ok().flatten();
                self.awaits_calculation = flag.is_some_and(|it| matches!(&*it.value, "1" | "true"));
            }
            _ => {}
        }
        let mut limits = LIMITS.iter().zip(&mut self.counts);
        if let Some((limit, count)) = limits.find(|(limit, _)| limit.elements.contains(&element)) {
            *count += 1;
            if *count > limit.most {
                let most = Figure::Count(limit.most as f64);
                return Err(too_big(&format!("has over {most} {}", limit.called)));
            }
        }
        Ok(())
    }
}

/// The library counts a format's open brackets in one byte, and an entity may stand for one.
fn is_sound_style(tag: &str) -> bool {
    tag.len() <= LONGEST_TAG && tag.matches(['[', '&']).count() <= usize::from(u8::MAX)
}
