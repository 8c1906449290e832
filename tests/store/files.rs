//! The ways in which people save a file.

use crate::support::{Terminal, assert_says, stacks};
use crate::xlsx::zipped;

/// A tab stands for the delimiter.
const SHEET: &str = "\
Name\tFigures\tLife\tDefense\tAbilities
Zoë’s Guard\t3\t1\t4\t\"Tough; Leap\"
\"Ash, Elder\"\t1\t5\t2\t
";

fn exported(bytes: impl AsRef<[u8]>) -> String {
    let terminal = Terminal::new();
    assert_says(&terminal.import(bytes), &["Imported 2 lines for you\n"]);
    terminal.export()
}

#[test]
fn one_roster_saved_in_each_way_gives_the_same_lines() {
    let commas = SHEET.replace('\t', ",");
    let expected = exported(&commas);
    assert_says(&expected, &["Zoë’s Guard", "\"Ash, Elder\"", "Leap"]);

    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{SHEET}");
    let ways: [Vec<u8>; _] = [
        SHEET.into(),
        SHEET.replace('\t', ";").into(),
        SHEET.replace('\t', ", ").into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        commas.replace('\n', "\r\n").into(),
        commas.replace('\n', "\r").into(),
        commas.trim_end().into(),
        commas.replace('ë', "e\u{308}").into(),
        commas.replace('\n', ",,\n\n,,,,\n").into(),
        format!("Club roster; spring, 2nd draft\n\n{commas}").into(),
        format!("sep=;\n{}", SHEET.replace('\t', ";")).into(),
        commas.replace(",3,1,4,", ",3E+00,１,\"4,00\",").into(),
        "DEF,powers,Owner,unit name,L,# of figures\n4,Tough; Leap,Sam,Zoë’s Guard,1,3\n2,-,,\"Ash, Elder\",5,1".into(),
        "Name,Life,Def,Figs,Power 1,Power 2\nZoë’s Guard,1,4,3,Tough,Leap\nName,Def,Life\n\"Ash, Elder\",2,5".into(),
    ];
    for way in ways {
        assert_eq!(exported(&way), expected, "{}", String::from_utf8_lossy(&way));
    }
}

#[test]
fn a_file_that_is_unclear_is_refused_with_its_cause() {
    let terminal = Terminal::new();
    for (bytes, cause) in [
        ("", "empty"),
        ("game,name,line\n", "no rows"),
        ("Ogre,3,6\n", "No row of the file is a header"),
        ("name,line\nKiev,2 inf\n", "no Game column"),
        ("Name,S,D,A\nOrc,3,4,1\n", "no Fight column"),
        ("Name,Life,Def,Defense\nOgre,6,3,4\n", "`Def` (column 3) and `Defense` (column 4)"),
        ("Name,Fight,Life,Defense\nOgre,4,6,3\n", "it has Fight, like duel profiles, and Life"),
        ("Name,M,F,S,D\nOrc,6,3,3,4\n", "could be Move or Might"),
        ("Name,F\n\"Orc,3\nElf,5\n", "Row 2 opens a quote"),
        ("PK\x03\x04\x14\x00", "workbook"),
        ("Name,F\nOrc\0\0,3\n", "not UTF-8 text"),
        ("Name,F\nOrc,many\n", "Row 2, `Orc`: Its Fight is `many`"),
        (&format!("Name,F,Rules\nOrc,3,{}", "bow;".repeat(31)), "more than 30 rules"),
        (&stacks(2001), "over 2,000 rows"),
        (&(stacks(1) + &"\n".repeat(1_000_000)), "1 MB"),
    ] {
        assert_says(&terminal.refused(&terminal.roster(bytes)), &[cause]);
    }
    assert_says(&terminal.refused(&["saved", "import", "absent.csv"]), &["could not be read"]);
    assert!(!terminal.store().exists());
}

#[test]
fn another_kind_of_file_is_told_which_kinds_are_read() {
    let terminal = Terminal::new();
    let archive = |part| zipped(&[(part, "Name,F\nOrc,3".to_owned())]);
    let files: [(Vec<u8>, _); _] = [
        (r#"{"units": [{"name": "Orc", "f": 3}]}"#.into(), "No row of the file is a header"),
        ("<!DOCTYPE html><table>".into(), "No row of the file is a header"),
        (b"Name,F\nTh\xe9oden,5".into(), "not UTF-8 text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".into(), "older encoding or format"),
        (archive("content.xml"), "not an `.xlsx` workbook"),
    ];
    for (bytes, cause) in files {
        let refusal = terminal.refused(&terminal.roster(bytes));
        assert_says(&refusal, &[cause, "Save it as CSV UTF-8, or as an Excel workbook"]);
    }
    assert_says(&terminal.import("[Draft] {2nd}\nName,F\nOrc,3"), &["Imported 1 line"]);
}

#[test]
fn good_rows_are_stored_and_each_bad_row_is_named() {
    let terminal = Terminal::with_moscow();
    let report = terminal.import(
        "game,name,line
battle,Kiev,2 inf

batle,Minsk,2 inf
battle,Riga,2 tnaks
battle,Oslo,2 inf, 1 art
battle,tank,2 inf
battle,KIEV,3 inf
battle,,3 inf
Battle,Moscow,Kiev + 1 ftr
",
    );
    assert_says(
        &report,
        &[
            "Imported 2 lines for you, and left 6 bad rows",
            "1 new, 1 replaced",
            "Row 4, `Minsk`: `batle` is not a game. Did you mean `battle`?",
            "Row 5, `Riga`: `tnaks`",
            "Row 6, `Oslo`: It has 4 cells",
            "Row 7, `tank`: `tank` already means",
            "Row 8, `KIEV`: Row 2 has the same name",
            "Row 9: The name is empty",
            "Moscow was `5 ",
        ],
    );
    assert_eq!(
        terminal.json(&["battle", "Kiev", "Moscow"]),
        terminal.json(&["battle", "2 inf", "2 inf 1 ftr"])
    );
}
