//! Sheets with a column for each stat.

use crate::support::{Terminal, assert_says};

/// The sheet's one good row, named `Ranger`, is stored just as `line` would be.
#[track_caller]
fn assert_reads_as(sheet: &str, game: &str, line: &str) -> String {
    let (imported, typed) = (Terminal::new(), Terminal::new());
    let report = imported.import(sheet);
    typed.ok(&["saved", "add", game, "Ranger", line]);
    assert_eq!(imported.export(), typed.export(), "{report}");
    report
}

#[test]
fn a_profile_is_read_under_any_usual_header() {
    for (sheet, rolls) in [
        (
            "Name,Fight,Strength,Defence,Attacks,Wounds,Might,Will,Fate,Courage\nRanger,6,4,7,3,3,3,2,1,6",
            "C6",
        ),
        ("Name,Mv,F,S,D,A,W,C,M,W,F\nRanger,\"6\"\"\",6/3+,4,7,3,3,6+,3,2,1", "Sv3+ C6+"),
        ("Name,Fv,Sv,S,D,A,W,C,Might,Will,Fate\nRanger,6,3+,4,7,3*,3,6+,3*,2,1", "Sv3+ C6+"),
        ("Name,M,F,S,D,A,W,C,M,W,F\nRanger,6,6/-,4,7,3,3,6,3,2,1", "C6"),
        ("M/W/F,C,Wnd,Att,Def,Str,FV,Model\n3/2/1,6,3,3,7,4,6,Ranger", "C6"),
    ] {
        assert_reads_as(sheet, "duel", &format!("F6 S4 D7 A3 W3 M3 Will2 Fate1 {rolls}"));
    }
}

#[test]
fn wargear_that_the_game_knows_is_kept_and_the_rest_is_named() {
    let sheet = "Name,F,S,D,Might,Wargear,Special Rules,Points\n\
                 Ranger,6,4,7,-,\"Elven, bow and 2H\",Keen Nose; reroll 1s; elven,90";
    let report = assert_reads_as(sheet, "duel", "F6 S4 D7 bow elven 2h reroll 1s [Keen Nose]");
    assert_says(&report, &["`F` as Fight", "Columns left: `Points`", "`Keen Nose`"]);
}

#[test]
fn a_profile_is_stored_with_what_it_carries() {
    for (listed, stored) in [
        ("Spear and shield", "[spear] shield"),
        ("Elven hand-and-a-half weapon; Elf bow", "elf bow, hand-and-a-half, elven"),
        ("Two Elven-made knives", "elven"),
        ("Elven cloak", "elven cloak"),
        ("Monster; Monstrous Charge; Shieldwall", "monster [monstrous charge] [shieldwall]"),
        ("Hatred (Elf); Orcbane; Burly", "[hatred] [bane] burly"),
        ("Banner; Warg", "bearer mounted [Warg]"),
    ] {
        let sheet = format!("Name,F,D,A,Wargear\nRanger,6,5,0,{listed}");
        assert_reads_as(&sheet, "duel", &format!("F6 D5 A0 {stored}"));
    }
}

#[test]
fn an_imported_profile_serves_every_command_of_its_game() {
    let terminal = Terminal::new();
    terminal.import("Name,F,S,D,C,Will,Wargear\nWarden,5/3+,3,5,5+,1,\"elf bow, spear\"");
    terminal.ok(&["defaults", "--duel-edition", "2018"]);
    let pairs: [(&[&str], &[&str]); 4] = [
        (
            &["duel", "2x Warden", "F4 S3 D5"],
            &["duel", "Warden: F5 S3 D5 + Warden: F5 S3 D5 spear", "F4 S3 D5"],
        ),
        (&["shoot", "Warden", "Warden"], &["shoot", "Sv3+ S3", "D5"]),
        (&["cast", "Warden 4+ channelled"], &["cast", "4+", "--edition", "2024"]),
        (&["courage", "Warden"], &["courage", "C4+", "--edition", "2024"]),
    ];
    for (named, plain) in pairs {
        let [named, plain] = [named, plain].map(|question| terminal.json(question));
        for key in ["good", "kills", "sticks", "passes"] {
            assert_eq!(named[key], plain[key], "{named}");
        }
    }
}

#[test]
fn a_card_keeps_its_figures_kind_and_powers() {
    let sheet = "name,figures,life,move,range,attack,defense,points,type,rarity,set,abilities\n\
                 Ranger,4,1,6,7,2,4,60,Squad,Common,Wave 2,Scatter; Stealth Dodge\n\
                 Rabble,,1,6,1,1,4,60,squad,common,Wave 2,\n\
                 Rogue,1,,6,1,1,4,60,hero,unique,Wave 2,";
    let line = "4x D4 L1 move 6 range 7 attack 2 points 60 common squad [Scatter, Stealth Dodge]";
    assert_says(
        &assert_reads_as(sheet, "survival", line),
        &["`Rabble`: It is a squad with no figure count", "`Rogue`: It has no Life", "left: `set`"],
    );

    let terminal = Terminal::new();
    terminal.import(sheet);
    let against_arrows = |figure| {
        terminal.json(&["survival", figure, "--attack", "3 ranged"])["attacks_to_kill"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(against_arrows("Ranger"), against_arrows("4x D4 stealth dodge"));
    assert_says(&terminal.ok(&["survival", "Ranger"]), &["Stealth Dodge"]);
    assert_says(&terminal.ok(&["rank"]), &["Ranger"]);
}

#[test]
fn only_a_hero_is_taken_to_be_one_figure() {
    let sheet = "Name,Figures,Life,Defense,Type\nRanger,,5,3,Unique Hero\nRabble,,1,3,";
    let report = assert_reads_as(sheet, "survival", "1x D3 L5 unique hero");
    assert_says(&report, &["`Rabble`: It has no figure count"]);
}

#[test]
fn totals_and_unclear_numbers_are_bad_rows() {
    let sheet = "Name;Life;Defense;Points\nRanger;5;3;90\nTitan;9;9;1.000\nTotal;14;12;1090";
    let report = assert_reads_as(sheet, "survival", "1x D3 L5 points 90");
    assert_says(
        &report,
        &["`Titan`: Its Points is `1.000`", "`Total`: It looks like a row of totals"],
    );
}

#[test]
fn no_cell_can_bring_in_another_stat() {
    let profiles = "Name,F,S,Rules\nRanger,6,4,A9; 3x; + F9; on 2+; Might 3; Boss:; dice6; 2h A9\n\
                    Orc,3 A9,3,\nElf,5,3 + F9,\nImp,3/3+ A9,3,\nEnt,8.5,3,\nBat,-3,3,\nRat,3²,3,";
    let kept = "F6 S4 [A9] [3x] [F9] [on 2] [Might 3] [Boss] [dice6] [2h A9]";
    assert_says(&assert_reads_as(profiles, "duel", kept), &["6 bad rows", "`A9`, `3x`"]);
    let odds = |good| Terminal::new().json(&["duel", good, "F6 D4"])["good"].clone();
    assert_eq!(odds(kept), odds("F6 S4"));

    let cards = "Name,Life,Defense,Type,Powers\nRanger,5,3,hero D9,Leap] D9 [Dive\n\
                 Orc,1 tough,3,hero,\nElf,1,3 +1 defense,hero,";
    let report = assert_reads_as(cards, "survival", "1x D3 L5 hero [Leap D9 Dive]");
    assert_says(&report, &["2 bad rows", "`D9`"]);
}

#[test]
fn a_card_has_its_aliases_size_and_species_or_else_the_built_in_ones() {
    let terminal = Terminal::new();
    terminal.import(
        "Name,Life,Defense,Attack,Aliases,Size,Species,Abilities
Bog Titan,4,3,3,boggy; BT,Huge 9,Soulborgs,
Krug,8,3,2,,,,Double Attack
Plague Rats,1,1,1,,,,",
    );
    let kills =
        |figure| terminal.json(&["survival", figure, "--attack", "2 giant killer techno hatred"]);
    let plain = |figure, dice| terminal.json(&["survival", figure, "--attack", dice]);
    assert_eq!(kills("boggy")["wounds"], plain("D3 L4", "5")["wounds"]);
    assert_eq!(kills("krug")["wounds"], plain("D3 L8", "4")["wounds"]);
    assert_says(&terminal.ok(&["survival", "rats"]), &["Deathreavers"]);
}
