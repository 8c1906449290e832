//! Small workbooks that ask for a great deal of time or memory, and broken ones.

use crate::support::{Terminal, assert_says};
use crate::xlsx::{Book, Tab};

const ROSTER: &str = "Name|F\nOrc|3\n";

#[track_caller]
fn assert_refused(bytes: Vec<u8>, cause: &str) {
    let terminal = Terminal::new();
    assert_says(&terminal.refused(&terminal.roster(bytes)), &[cause]);
    assert!(!terminal.store().exists());
}

fn with_string(text: &str, rows: &str) -> Vec<u8> {
    Book { strings: format!("<si><t>{text}</t></si>"), ..Book::of(rows) }.bytes()
}

#[test]
fn what_is_unpacked_is_limited_whatever_size_is_declared() {
    let text = "a".repeat(10_000_000);
    let mut bytes = with_string(&text, ROSTER);
    assert_refused(bytes.clone(), "unpacks to over 10 MB");

    let size = (text.len() + "<sst><si><t></t></si></sst>".len()) as u32;
    let places = (0..bytes.len()).filter(|at| bytes[*at..].starts_with(&size.to_le_bytes()));
    let places: Vec<_> = places.collect();
    assert_eq!(places.len(), 2);
    for at in places {
        bytes[at..at + 4].copy_from_slice(&100_u32.to_le_bytes());
    }
    assert_refused(bytes, "damaged");
}

#[test]
fn a_picture_is_never_unpacked() {
    let other_parts = vec![("xl/media/image1.bmp", "a".repeat(11_000_000))];
    let report = Terminal::new().import(Book { other_parts, ..Book::of(ROSTER) }.bytes());
    assert_says(&report, &["Imported 1 line"]);
}

#[test]
fn cells_cost_what_they_would_in_csv() {
    let shared = ROSTER.to_owned() + &"<c t='s'><v>0</v></c>".repeat(10_000);
    assert_refused(with_string(&"a".repeat(500_000), &shared), "over 1 MB as CSV");

    let far_right = (3..2000).map(|row| format!("<c r='XFD{row}'><v>1</v></c>"));
    let far_right = ROSTER.to_owned() + &String::from_iter(far_right);
    assert_refused(Book::of(&far_right).bytes(), "over 1 MB as CSV");

    let mut merged = Book::of(&format!("Name|F|{}\n{}", "a".repeat(9999), "Orc|3\n".repeat(999)));
    merged.tabs[0].after_rows = "<mergeCells><mergeCell ref='C1:C1000'/></mergeCells>".to_owned();
    assert_refused(merged.bytes(), "over 1 MB as CSV");
}

#[test]
fn a_cell_in_the_far_corner_is_one_bad_row() {
    let book = Book::of(&format!("{ROSTER}<c r='XFD1048576'><v>1</v></c>"));
    let report = Terminal::new().import(book.bytes());
    assert_says(&report, &["Imported 1 line", "column 16384", "Row 1048576 of `Units`"]);
}

#[test]
fn sheets_are_limited_and_share_the_limit_on_rows() {
    let book = |sheets: usize, rows: usize| {
        let tab = |number| Tab::new(&format!("S{number}"), &ROSTER.repeat(rows / 2));
        Book::with((0..sheets).map(tab).collect()).bytes()
    };
    assert_says(&Terminal::new().import(book(100, 20)), &["Imported 1 line"]);
    assert_refused(book(101, 2), "over 100 sheets");
    assert_refused(Book::with(vec![Tab::new(&"a".repeat(2000), ROSTER)]).bytes(), "damaged");
    assert_refused(book(3, 700), "over 2,000 rows");
}

#[test]
fn sheets_cannot_have_one_part_read_again_and_again() {
    let mut book = Book::of(&"<c/>".repeat(250_000));
    book.settings = (0..99).map(|name| format!("<sheet name='{name}' r:id='r0'/>")).collect();
    assert_refused(book.bytes(), "damaged");
}

#[test]
fn styles_cannot_multiply() {
    let with_styles = |styles: String| Book { styles, ..Book::of(ROSTER) }.bytes();
    let font = format!("<fonts><font><name val='{}'/></font></fonts>", "a".repeat(2000));
    assert_refused(with_styles(font), "damaged");
    let many = format!("<cellXfs>{}</cellXfs>", "<xf/>".repeat(20_000));
    assert_refused(with_styles(many), "over 20,000 styles");
    let format = format!("<numFmt numFmtId='200' formatCode='{}'/>", "[".repeat(256));
    let used = format!("<numFmts>{format}</numFmts><cellXfs><xf numFmtId='200'/></cellXfs>");
    assert_refused(with_styles(used), "damaged");
}

#[test]
fn a_workbook_that_contradicts_itself_or_is_cut_short_is_refused() {
    let whole = Book::of(ROSTER).bytes();
    assert_refused(whole[..whole.len() / 2].to_vec(), "damaged");
    let twins = Book::with(vec![Tab::new("A", ROSTER), Tab::new("A", "Name|F\nElf|5")]);
    assert_refused(twins.bytes(), "damaged");
    for cell in ["<c r='B2'><v>4</v></c>", "<c t='s'><v>7</v></c>", "<c r='A99999999999'/>"] {
        assert_refused(Book::of(&format!("{ROSTER}{cell}")).bytes(), "damaged");
    }
}
