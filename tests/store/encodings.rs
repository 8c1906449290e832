//! Files that are not UTF-8, and do not say what they are.

use encoding_rs::{Encoding, GBK, MACINTOSH, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use crate::support::{Terminal, assert_says};

fn roster(names: &str, line_end: &str) -> String {
    let rows = names.split(", ").map(|name| format!("{name},3{line_end}"));
    format!("Name,F{line_end}{}", String::from_iter(rows))
}

#[track_caller]
fn assert_read(names: &str, line_end: &str, encoding: &'static Encoding, called: &str) {
    let report = Terminal::new().import(encoding.encode(&roster(names, line_end)).0);
    let names = format!("Names: `{}`\n", names.replace(", ", "`, `"));
    assert_says(&report, &[&names, &format!("it was read as {called}.")]);
}

#[test]
fn another_script_or_alphabet_is_detected_and_named() {
    assert_read("Арагорн, Гимли, Орк с копьём", "\r\n", WINDOWS_1251, "Windows-1251");
    assert_read("アラゴルン, オークの戦士, 騎士", "\r\n", SHIFT_JIS, "Shift-JIS");
    assert_read("阿拉贡, 半兽人战士, 精灵弓箭手, 魔王, 骑士", "\n", GBK, "GBK");
    assert_read("Biały Jeździec, Książę, Strażnik", "\n", WINDOWS_1250, "Windows-1250");
}

#[test]
fn mac_roman_is_known_by_its_words_or_its_line_ends() {
    for names in ["Théoden", "Éowyn", "Zoë’s Guard", "Dáin, Nazgûl, Lúthien", "Grünork, Späher"]
    {
        assert_read(names, "\n", MACINTOSH, "Mac Roman");
    }
    assert_read("König, Nazgûl", "\r", MACINTOSH, "Mac Roman");
}

#[test]
fn a_few_western_accents_stay_as_they_are() {
    let lone = "Nazgûl, Éowyn, Zoë, Orc’s Bane, Señor, Bjørn, Größe, Šárka, Cœur, Orc™ Boss, Guðþór, \
                „Orc“ Boss, Orc – Elf, Väinö, João, Île";
    for name in lone.split(", ") {
        assert_read(name, "\r\n", WINDOWS_1252, "Windows-1252");
    }
    assert_read("Théoden, Khamûl, Dáin, Lúthien", "\n", WINDOWS_1252, "Windows-1252");
    assert_read("Orc’s Bane", "\r", WINDOWS_1252, "Windows-1252");
}

#[test]
fn ornaments_do_not_pass_for_another_encoding() {
    for note in ["———", "•••", "Fly•Terror", "«\u{a0}Épée\u{a0}»", "6” or ½”", "“…”", "2×Orc†"]
    {
        let file = format!("Name,F,Notes\nOrc’s Bane,3,{note}");
        let report = Terminal::new().import(WINDOWS_1252.encode(&file).0);
        assert_says(&report, &["Names: `Orc’s Bane`", "read as Windows-1252"]);
    }
}

#[test]
fn the_encoding_is_named_even_if_no_row_is_good() {
    let terminal = Terminal::new();
    let file = terminal.roster(WINDOWS_1251.encode("Name,F\nЛучник Гондора,много").0);
    assert_says(&terminal.refused(&file), &["`много`", "read as Windows-1251"]);
}

#[test]
fn lines_that_are_utf8_stay_so_beside_those_that_are_not() {
    for (encoding, name) in [(WINDOWS_1252, "Théoden"), (WINDOWS_1251, "Лучник Гондора")]
    {
        let added = encoding.encode(&format!("{name},4\n")).0.into_owned();
        let report = Terminal::new().import([roster("Zoë", "\n").into_bytes(), added].concat());
        assert_says(&report, &[&format!("Names: `Zoë`, `{name}`")]);
    }
}

#[test]
fn the_names_shown_are_those_that_could_be_garbled() {
    let report = Terminal::new().import(roster("Ann, Bob, Cy, Di, Ed, Flo, Zoë", "\n"));
    assert_says(&report, &["Names: `Zoë`, `Ann`, `Bob`, `Cy`, `Di` and 2 more"]);
    assert!(!report.contains("UTF-8"), "{report}");
}
