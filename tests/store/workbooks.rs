//! What players' workbooks hold.

use crate::support::{Terminal, assert_says};
use crate::xlsx::{Book, Tab};

/// The workbook saves just what `csv` does. Gives its report.
#[track_caller]
fn assert_saves(book: &Book, csv: &str) -> String {
    let (from_book, from_csv) = (Terminal::new(), Terminal::new());
    let report = from_book.import(book.bytes());
    from_csv.import(csv);
    assert_eq!(from_book.export(), from_csv.export(), "{report}");
    report
}

#[test]
fn a_cell_is_read_however_it_is_stored() {
    let book = Book {
        strings: "<si><r><t>Zo</t></r><r><t>ë</t></r></si>".to_owned(),
        ..Book::of(
            "Club roster\n\n|Name|F|S|D|M/W/F\n\
             |<c t='s'><v>0</v></c>|6.0|<c><f>0.1*40</f><v>4.000000000000001</v></c>|7E0|3/2/1\n\
             |<c t='str'><f>X1</f><v>Orc</v></c>|3/5+|3|4|<c t='str'><f>X2</f><v></v></c>|||a note\n\
             |Ent|8.5|8|8",
        )
    };
    assert_says(
        &assert_saves(&book, "Name,F,S,D,MWF\nZoë,6,4,7,3/2/1\nOrc,3/5+,3,4,"),
        &[
            "header in row 3 of `Units`",
            "left: column 9",
            "Left above the header: 1 row",
            "Row 6 of `Units`, `Ent`: Its Fight is `8.5`",
        ],
    );
}

#[test]
fn every_sheet_is_read_or_named() {
    let book = Book {
        other_parts: vec![("xl/comments1.xml", "<comments><comment/></comments>".to_owned())],
        ..Book::with(vec![
            Tab::new("Notes", "Bring dice"),
            Tab::new("Good", "Name|F\nElf|5"),
            Tab { is_hidden: true, ..Tab::new("Old", "Name|F\nElf|4\nImp|2") },
            Tab::new("Evil", "Name|F\nElf|6\nOrc|3"),
            Tab::new("Beasts", "Name|S\nWarg|4"),
            Tab::new("Blank", ""),
            Tab::new("Stacks", "game|name|line\nbattle|Kiev|2 inf"),
        ])
    };
    assert_says(
        &assert_saves(&book, "Name,F\nElf,5\nOrc,3\ngame,name,line\nbattle,Kiev,2 inf"),
        &[
            "row 1 of `Evil`, with the same columns",
            "`Notes` (no header), `Old` (hidden), `Beasts` (no header), `Blank` (no cells)",
            "Row 1 of `Beasts` is most like a header for duel profiles, but it has no Fight",
            "Row 2 of `Evil`, `Elf`: Row 2 of `Good` has the same name",
            "Comments, pictures",
        ],
    );
}

#[test]
fn a_workbook_with_nothing_to_read_names_its_sheets() {
    let hidden = Tab { is_hidden: true, ..Tab::new("Units", "Name|F\nElf|4") };
    let book = Book::with(vec![Tab::new("Notes", "Bring dice"), hidden]);
    let terminal = Terminal::new();
    let refusal = terminal.refused(&terminal.roster(book.bytes()));
    assert_says(&refusal, &["`Units` (hidden)", "A header needs"]);
}

#[test]
fn a_date_an_error_or_a_formula_with_no_result_spoils_a_row_where_it_is_used() {
    let book = Book::of(
        "Name|F|MWF|Rules|Painted\n\
         Elf|5|||<c s='1'><v>45000</v></c>|<c t='e'><v>#REF!</v></c>\n\
         King|6|<c s='1'><v>36952</v></c>\n\
         Orc|<c s='1'><v>3</v></c>\n\
         Ent|8|<c t='d'><v>2001-03-02</v></c>\n\
         Imp|2||<c t='e'><f>X1</f><v>#N/A</v></c>\n\
         Bat|2|<c><f>X1</f><v/></c>\n\
         <c t='e'><v>#NAME?</v></c>|F",
    );
    assert_says(
        &assert_saves(&book, "Name,F\nElf,5"),
        &[
            "`King`: Its Might/Will/Fate is a date",
            "`Orc`: Its Fight is a date",
            "`Ent`: Its Might/Will/Fate is a date",
            "`Imp`: Its Rules is the error `#N/A`",
            "`Bat`: Its Might/Will/Fate is a formula that has not been calculated",
            "Its Name is the error `#NAME?`",
        ],
    );
}

#[test]
fn a_zero_that_a_script_wrote_in_place_of_a_result_is_not_believed() {
    let mut book = Book::of("Name|F|Might\nElf|5|0\nKing|6|<c><f>X1</f><v>0</v></c>");
    assert_saves(&book, "Name,F,Might\nElf,5,0\nKing,6,0");
    book.settings = "<calcPr fullCalcOnLoad='1'/>".to_owned();
    let report = assert_saves(&book, "Name,F,Might\nElf,5,0");
    assert_says(&report, &["`King`: Its Might is a formula"]);
}

#[test]
fn formulas_that_were_filled_down_give_their_stored_values() {
    let filled = |value: &str| format!("<c><f t='shared' si='0'/><v>{value}</v></c>");
    let blank = "<c t='str'><f t='shared' si='1'/><v></v></c>";
    let spare_rows = format!("\n|{blank}|{}", filled("0")).repeat(3000);
    let mut book = Book::of(&format!(
        "Name|F|Might\nElf|5|<c><f t='shared' ref='C2:C9' si='0'>X2</f><v>1</v></c>\n\
         King|6|{}\nOrc|3|{}{spare_rows}",
        filled("3"),
        filled("0"),
    ));
    book.settings = "<calcPr fullCalcOnLoad='1'/>".to_owned();
    let report = assert_saves(&book, "Name,F,Might\nElf,5,1\nKing,6,3\nOrc,3,0");
    assert_says(&report, &["Imported 3 lines for you\n"]);
}

#[test]
fn a_cell_merged_down_counts_in_each_row() {
    let mut book = Book::of("Name|F|Rules\nElf|5|elven\n\nKing|6\nOrc|3");
    book.tabs[0].after_rows = "<mergeCells><mergeCell ref='C2:C4'/></mergeCells>".to_owned();
    assert_saves(&book, "Name,F,Rules\nElf,5,elven\nKing,6,elven\nOrc,3,");
}
