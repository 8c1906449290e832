//! Heroscape collections, as players and army builders keep them.

use crate::support::{Terminal, assert_says};

#[test]
fn a_row_takes_what_it_lacks_from_the_built_in_card_of_its_name() {
    let terminal = Terminal::new();
    let report = terminal.import(
        "Name,Type,Life,Defense,Powers
Krav Maga Agents,Unique Squad,1,4,
Axegrinders of Burning Forge,,1,3,
Sgt. Drake Alexander,Hero,6,4,
Izumi Samurai,Squad,1,5,Tough
Raelin the Kyrie Warrior,Hero,5,3,
Bog Folk,Squad,1,3,",
    );
    assert_says(&report, &["what 4 rows lacked", "`Raelin the Kyrie Warrior (SotM)`", "no figure"]);
    assert_says(
        &terminal.export(),
        &[
            "3x D4 L1 move 6 range 7 attack 3 points 100 unique squad medium [Stealth Dodge]",
            "4x D3 L1 move 4 range 1 attack 3 points 70 common squad small [Dwarven",
            "Pistol Fire Special Attack]",
            "medium samurai [Tough]\n",
        ],
    );
    let kills = |figure| {
        terminal.json(&["survival", figure, "--attack", "3 ranged"])["attacks_to_kill"].as_f64()
    };
    assert_eq!(kills("krav").unwrap(), kills("3x D4 stealth dodge").unwrap());
}

#[test]
fn a_power_that_a_collection_writes_its_own_way_is_the_built_in_cards() {
    for (card, stats, powers) in [
        ("Tandros Kreel", "7,2,4", "+2 Broadsword; Cleave; Combat Challenge"),
        ("Krug", "8,2,3", "Wounded Smahs; Double Attack When Krug attacks"),
    ] {
        let terminal = Terminal::new();
        let question = ["survival", "D3 L4", "--attack", &format!("{card} adjacent")];
        let built_in = terminal.json(&question);
        terminal.import(format!("Name,Life,Attack,Defense,Powers\n{card},{stats},{powers}"));
        let imported = terminal.json(&question);
        for key in ["turns_to_kill", "not_counted"] {
            assert!(!built_in[key].is_null() && imported[key] == built_in[key], "{card}: {key}");
        }
    }
}

#[test]
fn a_stat_unlike_the_built_in_cards_is_kept_and_reported() {
    let terminal = Terminal::new();
    let report = terminal.import("Name,Life,Range,Defense,Points\nKrug,8,2,4,1\nCharos,9,1,5,1");
    assert_says(&report, &["`Krug`: defense 4, not 3; range 2, not 1"]);
    assert!(!report.contains("`Charos`: "), "{report}");
    assert_says(&terminal.export(), &["Krug,\"D4 L8 move 5 range 2"]);
}

#[test]
fn headings_are_understood_or_named_as_left() {
    for (file, left) in [
        ("Card,Qty,Hit points,Atk,Def\nOgre,2,7,5,3", "`Qty`"),
        ("Name,Count,Life,Atk,Def\nOgre,2,7,5,3", "`Count`"),
        ("name,a.b.name,stats.life,stats.attack,stats.defense\nOgre,true,7,5,3", "`a.b.name`"),
        ("Name,Life,BasicAttack,AdvAttack,AdvDefense,Defense\nOgre,7,6,5,3,8", "`BasicAttack`"),
        ("Name,Life,Attack,Defense (basic),Defense (master)\nOgre,7,5,8,3", "`Defense (basic)`"),
        ("Name,Life,Basic Attack,Attack,Defense\nOgre,7,6,5,3", "`Basic Attack`"),
    ] {
        let terminal = Terminal::new();
        assert_says(&terminal.import(file), &[&format!("Columns left: {left}")]);
        assert_eq!(terminal.export(), "game,name,line\nsurvival,Ogre,1x D3 L7 attack 5\n");
    }
}
