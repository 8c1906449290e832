//! Ways of typing one question, and what is refused.

use crate::support::{ask, assert_reads_back, assert_refused, figure};

#[track_caller]
pub fn assert_same(typed: &str, plain: &str) {
    let (answer, expected) = (ask(typed), ask(plain));
    for key in ["attacks_to_kill", "dies", "alive.2"] {
        assert_eq!(figure(&answer, key), figure(&expected, key), "{key} of {typed}");
    }
    assert_reads_back(&answer);
}

#[test]
fn ways_to_type_a_figure() {
    for (plain, spellings) in [
        (
            "D7 L4",
            &["d7l4", "7D 4L", "Defence: 7, Life: 4.", "D7+L4", "D7 + 4 life", "q9", "MAJOR-Q9"][..],
        ),
        (
            "D8 L4",
            &[
                "q9 +1 defense",
                "q9 + 1 def",
                "q9 defense +1",
                "D7+1 L4",
                "q9 D8",
                "D9 L4 -1 defense",
            ],
        ),
        ("D7 L5", &["q9 +1 life", "q9 life 5"]),
        ("D6 L3", &["Ne-Gok-Sa wounds 2", "negoksa, 2 wounds", "ne gok sa +2 wounds"]),
        ("4x D4", &["D4 x4", "4×D4", "4 D4", "D4, 4 figures", "reavers", "knight of weston"]),
        ("2x D4", &["2 deathreavers", "Deathreavers 2 figures"]),
        ("D1 vanish 12", &["Isamu vanish 12", "D1 [Vanish 12]", "D1 vanish: 12"]),
        ("D3", &["D3 [Improved Tough; Tough 2, Charge!!!, Height]", "D3 [Tough] no powers"]),
        ("D3 height", &["{Ours = D3 tough height} no powers", "{Ours = D2 height} D3"]),
    ] {
        for typed in spellings {
            assert_same(&format!("/survival figure:{typed}"), &format!("/survival figure:{plain}"));
        }
    }
}

#[test]
fn ways_to_type_attacks() {
    for (plain, spellings) in [
        (
            "4x3",
            &[
                "4 x 3",
                "4×3",
                "3 x4",
                "3, 3; 3 and 3",
                "4x 3 dice",
                "4 attacks of 3d6",
                "4x3d",
                "Knights",
            ][..],
        ),
        ("2x4 + 3 ranged", &["2x4+3 ranged", "2x4 3 ranged", "4, 4, ranged 3", "2x4 + 3, ranged"]),
        (
            "4",
            &[
                "3 +1",
                "3 + 1 attack",
                "A4",
                "3 height",
                "3 wait then fire",
                "q9 normal adjacent",
                "Charos attack 4",
            ],
        ),
        ("3 +1 skull", &["3+1 skull", "3 + 1 skull", "+1 skull 3"]),
        ("4 ranged", &["q9 normal", "Mimring normal ranged", "{Ours = D2 range 5 attack 4}"]),
        (
            "6x2 deadly strike",
            &["2x Minions", "minions x2", "Minions + Minions", "Minions 6 figures"],
        ),
        ("3x2", &["Minions no powers"]),
        ("4x3 ranged", &["4th Massachusetts Line wait then fire"]),
        ("4 + 3 + 4 + 3", &["2x {Ours = 4 + 3}", "{Ours = 4 + 3} + 4 + 2 height"]),
    ] {
        for typed in spellings {
            let against =
                |attack| format!("/survival figure:2x D2 L2 stealth dodge attack:{attack}");
            assert_same(&against(*typed), &against(plain));
        }
    }
}

#[test]
fn players_words_read_as_the_plain_question() {
    for (typed, plain) in [
        ("rats", "Deathreavers"),
        ("DW9K attack:TKN + KoW + NGS", "Deathwalker 9000 attack:Tor-Kul-Na + Knights + Ne-Gok-Sa"),
        ("RotV Raelin attack:drake sotm", "D3 L5 attack:6"),
        ("krav attack:4x3 ranged", "3x D3 stealth dodge attack:4x3 ranged"),
        ("q9 1 life left", "D7 L1"),
        ("q9 with raelin rotv", "D9 L4"),
        ("romans shield wall 2", "4x D4"),
        ("knights 3 cards attack:3 knights", "12x D4 attack:3x3"),
        ("D5 L4 attack:3 great height", "D5 L4 attack:5"),
        ("D5 L4 attack:Krug wounds 3", "D5 L4 attack:2x5"),
        ("D7 L4 attack:omnicron snipers", "D7 L4 attack:3x1 ranged deadly strike"),
        ("3x D2 evasive 8 attack:4x3 ranged", "3x D10 attack:4x3 ranged"),
        ("krav attack:q9 3x3 special", "krav attack:3x3 ranged special"),
        ("D5 L4 huge attack:jotun special", "D5 L4 attack:4 special"),
        ("D5 L4 huge attack:3 maul", "D5 L4 attack:3"),
        ("D5 L4 attack:3 ranged attack aura", "D5 L4 attack:4 ranged"),
        ("D5 L4 attack:3 + 2 wounds 1 wounded smash", "D5 L4 attack:2x3"),
        ("D5 L4 attack:2 unblockable", "D0 L4 attack:2"),
    ] {
        assert_same(&format!("/survival figure:{typed}"), &format!("/survival figure:{plain}"));
    }
}

#[test]
fn words_after_a_bracket_belong_to_every_attack_in_it() {
    let [after, inside] = ["(3x3 or 4x2+1) ranged", "(3x3 ranged or 4x2 ranged + 1 ranged)"]
        .map(|attack| ask(&format!("/survival figure:krav attack:{attack}")));
    assert_eq!(after.headline().split(':').nth(1), inside.headline().split(':').nth(1));
    assert_eq!(after.headline(), "Best is 4x2+1: 1.0 slain");
}

#[test]
fn a_saved_figure_keeps_its_name_in_the_canonical_form() {
    let answer = ask("/survival figure:{Old Guard = 2x d3 [Tough, Flying]} w0 attack:minions");
    assert_eq!(
        answer.canonical().unwrap().to_string(),
        "/survival figure:{Old Guard = 2x D3 L1 [Tough, Flying]} wounds 0 attack:Minions of Utgar"
    );
    assert!(answer.to_string().contains("Old Guard: 2 figures, defense 3, life 1, tough"));
}

#[test]
fn refusals_quote_the_fault_and_offer_a_fix() {
    for (options, phrases) in [
        ("Deathreevers", &["`Deathreevers`", "`Deathreavers`"][..]),
        ("samurai", &["Izumi Samurai", "Tagawa Samurai"]),
        ("D3 tuogh", &["`tuogh`", "`tough`"]),
        ("D3 4 lfie", &["`lfie`", "`life`"]),
        ("D3 4", &["`4`", "`L4`"]),
        ("L4", &["no defense"]),
        ("D3 D4", &["`D4`", "second time"]),
        ("Krug Charos", &["`Charos`", "second figure"]),
        ("D3 L2 wounds 2", &["already destroyed"]),
        ("D3 vanish", &["`vanish`", "needs a number"]),
        ("D3 ranged", &["`ranged`", "`attack`"]),
        ("q9 +1 move", &["`+1 move`"]),
        ("q9 -1 life", &["`-1 life`"]),
        ("D3 [Flying", &["never closed"]),
        ("{Ours = 4x3}", &["run of attacks"]),
        ("D3 attack:3 tough", &["`tough`", "`figure`"]),
        ("D3 attack:3 ranged adjacent", &["`adjacent`", "`ranged`"]),
        ("D3 attack:ranged", &["no attack dice"]),
        ("D3 attack:4 attacks", &["no attack dice"]),
        ("D3 attack:3d8", &["`d8`"]),
        ("D3 attack:0x3", &["no attack"]),
        ("D3 attack:3 flying with krug", &["`krug`", "no aura"]),
        ("D3 slither", &["`slither`", "changes no figure"]),
        ("D3 shield wall", &["`shield wall 2`"]),
        ("D3 L2 3 life left", &["more life left"]),
        ("D3 attack:Krug 5", &["`attack 5`", "`+ 5`"]),
        ("D3 attack:{Ours = D4}", &["no attack on its card"]),
        ("D3 blah attack:bleh", &["`blah`"]),
    ] {
        assert_refused(&format!("/survival figure:{options}"), phrases);
    }
}

#[test]
fn each_limit_is_named() {
    for options in [
        "D31",
        "D3 L999",
        "31x D3",
        "D30 height",
        "D3 L30 +1 life",
        "D3 +99999999999 shield",
        "D3 +20 shield +20 shield",
        "D3 attack:31",
        "D3 attack:30 height",
    ] {
        assert_refused(&format!("/survival figure:{options}"), &["30"]);
    }
    for attack in ["101x3", "60x3 + 41x2", "26x Deathreavers", "4294967295x3"] {
        assert_refused(&format!("/survival figure:D3 attack:{attack}"), &["100"]);
    }
    assert_refused("/survival figure:D3 vanish 21", &["1 to 20"]);
}

#[test]
fn a_plus_before_a_whole_attack_joins_it() {
    for (typed, plain) in
        [("2x4 +3 ranged", "2x4 + 3 ranged"), ("3 +4th mass", "3 + 4th Massachusetts Line")]
    {
        let [typed, plain] = [typed, plain]
            .map(|attack| crate::support::ask(&format!("/survival figure:D4 attack:{attack}")));
        assert_eq!(typed.canonical(), plain.canonical());
    }
}

#[test]
fn a_small_word_is_not_part_enough_of_a_name() {
    crate::support::assert_refused("/survival figure:D4 L2 the", &["`the`"]);
}
