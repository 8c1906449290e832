//! Known figures, and what an answer says about them.

use crate::support::{ask, assert_figures, assert_says, figure};

#[test]
fn known_figures() {
    assert_figures(
        "/survival figure:Major Q9 attack:4x3",
        &[
            ("average_survival", 15.810620574761),
            ("attacks_to_kill", 16.810620574761),
            ("with_extra_defense", 21.378275),
            ("with_extra_life", 19.742294163146),
            ("wounds.0", 0.807956104252),
            ("dies", 0.035562002916),
            ("median", 15.0),
            ("threat_range", 13.0),
            ("attacks_per_100_points", 16.810620574761 / 2.5),
        ],
    );
    assert_figures(
        "/survival figure:Deathwalker 9000",
        &[("average_survival", 8.045496323529), ("median", 6.0)],
    );
    assert_figures(
        "/survival figure:Deathreavers",
        &[("attacks_to_kill", 9.818181818182), ("median", 9.0), ("dies", 0.0)],
    );
    assert_figures(
        "/survival figure:D6 L5 wounds 2 attack:8x3",
        &[("average_survival", 8.754716542967), ("dies", 0.494540121878)],
    );
    assert_figures(
        "/survival figure:3x D3 stealth dodge attack:4x3 ranged height",
        &[("attacks_to_kill", 10.8), ("dies", 0.067872656607)],
    );
    assert_figures("/survival figure:D4 reroll height", &[("average_survival", 8.686515748031)]);
    assert_figures("/survival figure:D5 L3", &[("average_survival", 6.455621301775)]);
}

#[test]
fn known_harm() {
    for (options, kills, wounds) in [
        ("4x D3 attack:q9 queglix", 1.527777777778, 1.527777777778),
        ("D4 attack:Zettian Guards", 0.553726566072, 0.553726566072),
        ("4x D4 attack:braxas acid breath", 1.95, 1.95),
        ("D6 L3 attack:swipe", 0.0, 0.5),
        ("D6 L3 attack:d20 8+", 0.65, 1.95),
        ("D4 L3 attack:3 skulls", 0.197530864198, 1.679012345679),
        ("D5 L4 attack:3 maul", 0.0, 0.646604938272),
        ("D5 L4 attack:4 net trip 14", 0.019933127572, 1.07611882716),
        ("D3 L2 stealthy 13 attack:3x3 ranged", 0.399862825789, 1.064964849108),
        ("D4 L8 attack:cyprien", 0.007407407407, 1.529012345679),
    ] {
        let expected = [("kills", kills), ("wounds_taken", wounds)];
        assert_figures(&format!("/survival figure:{options}"), &expected);
    }
    assert_figures("/survival figure:4x D3 attack:(9x1 or 3x3) ranged special", &[("best", 1.0)]);
}

#[test]
fn an_answer_says_what_was_chosen_assumed_and_left_out() {
    for (options, phrase) in [
        ("knights attack:q9 queglix", "Best split: 3 + 3 + 3"),
        ("D3 attack:krug special", "Krug has no special attack"),
        ("D3 attack:grimnak", "figure taken as medium"),
        ("romans", "Could add: `shield wall 2`"),
        ("isamu attack:knights", "dies 36.3% to 4 attacks"),
    ] {
        assert_says(&format!("/survival figure:{options}"), &[phrase]);
    }
}

#[test]
fn only_a_power_that_could_move_a_figure_is_named_as_not_counted() {
    let names = |options: &str| {
        ask(&format!("/survival figure:{options}")).json()["not_counted"].to_string()
    };
    assert_eq!(
        names("D3 [Flying, Shield Wall, Life Drain, Orc Bonding] attack:marro warriors"),
        "[]"
    );
    assert_eq!(names("D3 [Zap] attack:{Ours = D1 attack 2 [Pow]}"), r#"["Zap","Pow"]"#);
}

#[test]
fn counter_strike_spares_a_samurai_unless_it_is_improved() {
    let strikes_back = |options: &str| {
        !ask(&format!("/survival figure:{options}")).json()["counter_strike"].is_null()
    };
    assert!(strikes_back("izumi attack:3") && strikes_back("charos attack:tagawa"));
    assert!(!strikes_back("izumi attack:3 samurai") && !strikes_back("izumi attack:tagawa"));
}

#[test]
fn the_headline_suits_the_question() {
    for (options, headline) in [
        ("figure:q9", "Major Q9 survives 15.8 attacks on average"),
        ("figure:Minions", "12.0 attacks to kill all 3, on average"),
        ("figure:q9 attack:4x3", "Major Q9 dies 3.6% to 4 attacks"),
        ("figure:4x D4 attack:3x3", "Kills 1.2 of 4, on average"),
        ("figure:2x D0 attack:2x1", "Kills 1.0 of 2, on average"),
    ] {
        assert_eq!(ask(&format!("/survival {options}")).headline(), headline);
    }
}

#[test]
fn a_card_brings_its_powers_and_says_what_they_are_worth() {
    assert_figures(
        "/survival figure:Isamu",
        &[("average_survival", 7.0 / 3.0), ("without_powers", 1.0 / 3.0)],
    );
    assert_says(
        "/survival figure:Isamu",
        &[
            "Counted: Vanish 9 (Average Survival 2.3 with, 0.33 without)",
            "Dishonorable Attack (only when it attacks)",
        ],
    );
    assert_says("/survival figure:Isamu no powers", &["survives 0.33", "Vanish 9 (no powers)"]);
    assert_says(
        "/survival figure:Ashra attack:3 ranged",
        &["Defensive Agility (only against adjacent normal attacks)"],
    );
    assert_says("/survival figure:D4 attack:4th Massachusetts", &["Could add: `wait then fire`"]);
    assert_figures(
        "/survival figure:D4 attack:Minions",
        &[("average_survival", 0.840909090909), ("without_attack_powers", 3.05)],
    );
    assert_says("/survival figure:Izumi attack:2", &["Counter Strike wounds the attacker 53.9%"]);
}

#[test]
fn the_reading_totals_added_dice() {
    assert_says(
        "/survival figure:q9 height attack:2x4 +3 attack ranged",
        &["the first attack is 7 dice against 8"],
    );
}

#[test]
fn words_that_change_nothing_are_shown() {
    for (options, unused) in [
        ("figure:D3 tough attack:3 special", "`tough` (only against normal attacks)"),
        ("figure:D3 attack:3 special height", "`height` (only in normal attacks)"),
        ("figure:D3 deadly strike", "`deadly strike` (only when it attacks)"),
        ("figure:D3 tough tough", "`tough` (counted once)"),
        ("figure:D3 attack 5", "`attack 5`"),
        ("figure:D3 move 5", "`move 5`"),
        ("figure:D3 unique hero", "`unique`, `hero`"),
        ("figure:Krug no powers", "`no powers`"),
        ("figure:D3 attack:3 2 targets", "`2 targets`"),
        ("figure:D3 attack:0x5 + 3", "`0x`"),
    ] {
        assert_says(&format!("/survival {options}"), &[&format!("Unused: {unused}")]);
    }
}

#[test]
fn a_figure_that_cannot_be_wounded_never_dies() {
    for options in ["D2 tough attack:1", "D2 attack:0", "D0 vanish 1"] {
        let answer = ask(&format!("/survival figure:{options}"));
        assert!(answer.headline().starts_with("Never dies"), "{answer}");
        assert_eq!(figure(&answer, "dies"), 0.0);
        for key in ["average_survival", "with_extra_life", "attacks_to_kill", "median"] {
            assert!(answer.json()[key].is_null(), "{key}");
        }
    }
}

#[test]
fn only_the_rules_make_a_death_certain_or_impossible() {
    for (options, chance) in [
        ("D0 attack:100x30", ">99.9%"),
        ("D0 L2 attack:2x1 +1 skull", "100%"),
        ("D0 L3 attack:2x1", "0%"),
        ("30x D30 L3 reroll attack:100x1", "<0.1%"),
    ] {
        let answer = ask(&format!("/survival figure:{options}"));
        assert!(answer.to_string().contains(&format!(" attacks: {chance}")), "{answer}");
    }
}

#[test]
fn a_figure_that_is_almost_never_wounded_keeps_its_digits() {
    let wounded = 0.5 * (4.0_f64 / 9.0).powi(30);
    let answer = ask("/survival figure:D30 reroll attack:1");
    assert!((figure(&answer, "attacks_to_kill") * wounded - 1.0).abs() < 1e-12);
    let median = (0.5_f64.ln() / (-wounded).ln_1p()).ceil();
    assert!((figure(&answer, "median") - median).abs() <= 1.0);
}

#[test]
fn the_reference_tables() {
    let row = |table: &str, name: &str| -> Vec<String> {
        let text = ask(&format!("/table name:{table}")).to_string();
        let line = text.lines().find(|line| line.trim_start().starts_with(name)).unwrap();
        line.split_whitespace().skip(1).map(str::to_owned).collect()
    };
    assert_eq!(row("survival", "D5 ")[..4], ["2.1", "4.2", "6.5", "8.7"]);
    assert_eq!(row("survival", "D12 ")[11], "215.6");
    assert_eq!(row("survival attack:4", "D5 ")[1], "2.3");
    assert_eq!(row("defense-or-life", "D4 ").concat(), "LLLDDDDDDDDD");
    assert_eq!(row("defense-or-life", "D5 ").concat(), "LLDDDDDDDDDD");
}
