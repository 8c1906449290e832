//! The fight that a plain question means: targets, mounts, wargear, and questions with no Fight.

use super::table_talk::assert_same;
use super::{duel, request};
use crate::support::{
    ask, assert_figures, assert_reads_back, assert_refused, assert_says, figure, try_ask,
};

const FOE: &str = "F4 S4 D5 A2 W2";
const LORD: &str = "{Lord = F7 S4 D7 A3 W3 heavy armour}";

#[test]
fn the_winners_choose_their_targets() {
    for evil in [
        "Captain F5 S4 D7 A2 W2 Fate1 + Orc F3 S3 D4",
        "Orc F3 S3 D4 + Captain F5 S4 D7 A2 W2 Fate1",
    ] {
        let command = format!("/duel good:F6 S4 D7 A3 W3 evil:{evil}");
        assert_figures(&command, &[("good.kills", 0.571233692701), ("evil.kills", 0.001631027568)]);
        assert_says(&command, &["Good strikes Orc first", "Orc dies 56.7%, Captain dies 0.4%"]);
    }
    assert_figures(
        "/duel good:F5 S5 D6 A2 W2 charge evil:F6 S6 D7 A2 W3 + 2x F3 S3 D5",
        &[("good.kills", 0.495006168821), ("good.strikes_first", 1.0)],
    );
    assert_figures(
        "/duel good:F6 S4 D7 A3 W3 evil:F3 S3 D4 + F5 S4 D7 A2 W2 targeted",
        &[("good.kills", 0.056973439167)],
    );
    assert_says("/duel good:F4 S3 D5 evil:F4 S3 D5 targeted", &["`targeted` (there is no other"]);
}

#[test]
fn a_fight_too_big_for_choices_says_so_and_is_the_same_in_any_order() {
    let mut models: Vec<_> = (1..=9).map(|it| format!("F{it} S{it} D{it} M1")).collect();
    let one = duel(&models.join(" + "), &models.join(" + "));
    assert!(one.to_string().contains("Too big to choose targets"), "{one}");
    assert_eq!(one.json()["good"]["fixed_order"], true);
    models.reverse();
    let other = duel(&models.join(" + "), &models.join(" + "));
    assert_eq!(figure(&one, "good.kills"), figure(&other, "good.kills"));
}

#[test]
fn a_fight_too_big_to_plan_says_so() {
    let side = "F5 S4 D6 M2 + F4 S4 D6 M2 + F3 S4 D6 M2 + F2 S4 D6 M2 + F1 S4 D6 M2";
    let answer = try_ask(&request(side, "F5 S5 D6 A3 W4").with("turns", 2)).unwrap();
    assert!(answer.to_string().contains("each turn is played as if it were the last"), "{answer}");
    let first_turn = figure(&answer, "turns.0.kills_any.good");
    assert!((first_turn - figure(&answer, "good.kills_any")).abs() < 1e-9);
}

#[test]
fn might_is_shown_with_its_cost() {
    let command = format!("/duel good:F5 S4 D7 A2 W2 M2 evil:{FOE}");
    let kept = [
        ("good.wins", 0.610339506173),
        ("good.kills", 0.067815500686),
        ("evil.kills", 0.010823902606),
    ];
    for (key, expected) in kept {
        assert_figures(&command, &[(&format!("without_might.{key}"), expected)]);
    }
    assert_says(&command, &["Might. With none: wins 61.0%, kills 6.8%"]);
    assert!(duel("F5 M1 heroic strike", "F5").json()["without_might"].is_null());

    // A side that keeps its Might still faces the enemy's.
    let both = duel("F5 A2 M2 heroic strike", "F5 A2 M1");
    let wins = |good, evil| figure(&duel(good, evil), "good.wins");
    assert_eq!(figure(&both, "without_might.good.wins"), wins("F5 A2 heroic strike", "F5 A2"));
    let kept = format!("With none: wins {:.1}%", 100.0 * wins("F5 A2 heroic strike", "F5 A2 M1"));
    assert!(both.to_string().contains(&kept), "{both}");
}

#[test]
fn might_that_would_win_a_harmless_duel_is_kept_for_later() {
    // The enemy is prone, so losing this duel costs nothing, and Good's one strike cannot kill.
    let fight = "/duel good:F4 S1 D3 M2 rolled 3 evil:F4 S5 D9 W5 prone rolled 4";
    assert_says(fight, &["Good: spend 2 Might to win"]);
    assert_says(&format!("{fight} turns:2"), &["Let the dice stand", "Good should keep its Might"]);
    assert_figures(&format!("{fight} turns:2"), &[("good.might_in_duel", 0.0)]);
}

#[test]
fn a_rider_has_the_better_stats_of_the_two() {
    let warg = "{Warg = F3 S4 D4 A1 W1 C7+}";
    let beast = "{Beast = F5 S6 D6 A2 W3 monster [monstrous charge]}";
    for (typed, plain) in [
        ("F3 S3 D5 on F3 S4 D4 A1 charge", "F3 S4 D5 charge"),
        ("F3 S3 D5 charge on a Warg (F3 S4 D4) M1", "F3 S4 D5 M1 charge"),
        ("F3 S3 D5 on 10\" 4/5+ 4 4 2 1 2", "F4 S4 D5 A2"),
        (&format!("{{Sharku = F4 S3 D5 A2 W2}} on {warg} charge W1"), "F4 S4 D5 A2 charge"),
        (&format!("F4 S4 D8 on {beast} charge"), "F5 S6 D8 A2 charge monster monstrous charge"),
        ("{Rider = F3 S3 D5 mounted on F3 S4} on foot charge", "F3 S3 D5"),
        ("{Rider = F3 S3 D5 mounted on F3 S4} no horse", "F3 S3 D5"),
        (&format!("{LORD} on a horse charge"), "F7 S4 D7 A3 W3 charge"),
        ("F4 D5 on 5+", "F4 S3 D5"),
    ] {
        assert_same([typed, FOE], [plain, FOE]);
    }
    assert_says(
        &format!("/duel good:F3 S3 D5 on F3 S4 D4 evil:{FOE}"),
        &["`D4` (the mount is not struck)"],
    );
    assert_refused("/duel good:F3 on Warg evil:F3", &["`Warg` is not a saved profile"]);
}

#[test]
fn a_charge_puts_nobody_on_a_horse() {
    for (typed, plain) in [
        (&*format!("{LORD} charge"), LORD),
        ("F7 S7 D7 A3 monster charge", "F7 S7 D7 A3"),
        ("F5 S4 D6 on foot charge", "F5 S4 D6"),
    ] {
        assert_same([typed, FOE], [plain, FOE]);
        assert!(duel(typed, FOE).to_string().contains("`charge` (it has no mount)"), "{typed}");
    }
    assert_same(["{Knight = F4 S3 D6 charge}", FOE], ["F4 S3 D6 mounted charge", FOE]);
    assert_says("/duel good:F4 charge evil:F3", &["good:F4 mounted charge"]);
}

#[test]
fn wargear_changes_the_defence_that_a_name_brought() {
    for (typed, plain) in [
        ("{Man = F3 S3 D4 bow} shield", "F3 S3 D4"),
        ("{Man = F3 S3 D5 shield} crossbow", "F3 S3 D4"),
        ("{Man = F3 S3 D5 shield} 2h", "F3 S3 D4 2h"),
        ("{Man = F3 S3 D5 shield hand-and-a-half} 2h", "F3 S3 D4 2h"),
        ("{Man = F3 S3 D4 shield 2h} 1h", "F3 S3 D5"),
        ("{Man = F3 S3 D4 bow mounted expert rider} shield", "F3 S3 D5"),
        ("{Man = F3 S3 D4 [pike]} shield", "F3 S3 D4 duel -1"),
        ("{Man = F3 S3 D4 [pike] phalanx} shield", "F3 S3 D5"),
        ("{Man = F3 S3 D4 armour} heavy armour", "F3 S3 D5"),
        ("{Man = F3 S3 D4} heavy armour D5", "F3 S3 D5"),
    ] {
        assert_same([typed, FOE], [plain, FOE]);
    }
    assert_refused("/duel good:{Man = F3 S3 D4} armour evil:F3", &["what it wears", "Defence"]);
    assert_says(
        "/duel good:{Man = F3 D4 bow} shield evil:F3",
        &["`shield` (no Defence with a bow"],
    );
}

#[test]
fn the_rules_of_2024_for_rend_banners_barriers_and_challenges() {
    assert_same(["F7 S4 D7 A3 rend heroic strength venom", FOE], ["F7 S4 D7 A3 rend", FOE]);
    assert_same(["F4 S3 D5 bearer prone", FOE], ["F4 S3 D5 duel -1 prone", FOE]);
    assert_same(["F4 S3 D5 charge transfixed", FOE], ["F4 S3 D5 transfixed", FOE]);
    // The point goes on a 3 at the barrier, or else on a 3 to wound.
    assert_figures("/duel good:S4 M1 evil:D4 barrier", &[("good.kills", 1.0 / 3.0 + 1.0 / 12.0)]);
    let lasts =
        |good| figure(&try_ask(&request(good, FOE).with("turns", 3)).unwrap(), "turns.2.evil");
    assert_eq!(lasts("F5 S4 D7 W2 M1 heroic challenge"), lasts("F5 S4 D7 A2 W2 wound +1"));
}

#[test]
fn a_rule_that_is_not_applied_is_named_in_every_answer() {
    let champion = "{Champion = F5 Sv4+ S4 D6 Will2 C6+ bow terror [hatred] [Sunder the Ranks]}";
    for command in [
        "/duel good:X evil:F3",
        "/shoot shooters:X at:D4",
        "/cast caster:4+ resist:X",
        "/courage model:X",
    ] {
        let answer = ask(&command.replace('X', champion));
        assert!(answer.to_string().contains("⚠ Not counted: Sunder the Ranks\n"), "{answer}");
        assert_eq!(answer.json()["not_counted"][0], "Sunder the Ranks");
        assert_reads_back(&answer);
    }
    assert_eq!(
        duel(champion, "F3").json()["not_counted"],
        serde_json::json!(["Sunder the Ranks", "hatred"])
    );
}

#[test]
fn a_profile_is_read_as_a_book_prints_it() {
    let printed = "Hill Chief\nMv Fv Sv S D A W C I\n6\" 5 4+ 4 6 2 2 6+ 6+\nMight 2 Will 1 Fate 1\nWargear: Armour, shield and Horn of the Hills\nHeroic Actions\nHeroic Strike\nHeroic March\nSpecial Rules\nHatred (Elf)\nMonstrous Charge\nStrength of Will";
    assert_same([printed, FOE], ["F5 S4 D6 A2 W2 M2 Fate1", FOE]);
    let named = ["Horn of the Hills", "Strength of Will", "hatred"];
    assert_eq!(duel(printed, FOE).json()["not_counted"], serde_json::json!(named));
}

#[test]
fn with_no_fight_it_is_the_strikes_alone_or_the_dice_alone() {
    for question in ["S3 vs D4", "D4 vs S3", "orc S3 vs man D4", "strength 3 against defence 4"] {
        let answer = ask(&format!("/odds question:{question}"));
        assert_eq!(figure(&answer, "good.wins"), 1.0);
        assert!((figure(&answer, "good.kills") - 1.0 / 3.0).abs() < 1e-12, "{answer}");
        assert_reads_back(&answer);
    }
    assert_figures("/duel good:S4 A3 evil:D7 W2 Fate1", &[("good.kills", 0.039351851852)]);
    assert_figures("/duel good:D4 evil:S3 A? target:70", &[("solved", 3.0)]);
    for question in ["3 dice vs 2 dice", "A3 vs A2"] {
        let command = format!("/odds question:{question}");
        assert_figures(&command, &[("good.wins", 0.5954218107)]);
        assert_says(&command, &["higher Fight wins 71.9%, and with the lower 47.2%"]);
    }
    assert_refused("/duel good:S4 D5 evil:F3", &["good: `S4 D5` has no Fight"]);
    assert_refused("/duel good:A3 evil:D4", &["no Fight"]);
}

#[test]
fn a_name_that_nothing_knows_is_given_a_way_on() {
    assert_refused(
        "/odds question:Aragorn vs Troll",
        &["`Aragorn` is not a saved profile", "`Aragorn F5 S4"],
    );
    assert_refused(
        "/duel good:F4 evil:2 Moria Goblins trapped",
        &["`Moria Goblins` is not a saved"],
    );
}

#[test]
fn a_named_missile_weapon_has_its_own_strength() {
    let wounds =
        |shooters: &str| figure(&ask(&format!("/shoot shooters:{shooters} at:D5")), "wounds");
    for (typed, plain) in [
        ("{Uruk-hai = F4 Sv4+ S4 D4} uruk-hai bow", "Sv4+ S3"),
        ("Sv3+ bow of the Galadhrim", "Sv3+ S3"),
        ("{Elf = F5 Sv3+ S3 elf bow} bow", "Sv3+ S3"),
        ("Morgul bow Sv4+ S4", "Sv4+ S4"),
        ("Sv4+ dwarf longbow edition:2018", "Sv4+ S2"),
        ("Sv4+ sling", "Sv4+ S1 shots2"),
        ("Sv4+ sling moved", "Sv5+ S1"),
        ("{Orc = F3 Sv4+ S3 bow hatred}", "Sv4+ S2"),
    ] {
        assert_eq!(wounds(typed), wounds(plain), "{typed}");
    }
    for shooters in ["Morgul bow Sv4+", "Sv4+ bow of the North", "{Orc = F3 Sv4+ S3 [Black bow]}"] {
        assert_refused(
            &format!("/shoot shooters:{shooters} at:D5"),
            &["Strength is not known", "`S3`"],
        );
    }
    let hits = |at: &str| figure(&ask(&format!("/shoot shooters:Sv4+ S3 at:{at}")), "hits");
    assert!((hits("D5 mounted monster") - 1.0 / 6.0).abs() < 1e-12);
    assert_eq!(hits("D5 mounted elven cloak"), hits("D5 mounted"));
    assert_figures("/shoot shooters:Sv4+ S3 at:D3 light armour", &[("wounds", 1.0 / 6.0)]);
}

#[test]
fn a_spell_that_is_cast_gives_the_chance_to_resist_with_each_amount_of_will() {
    let command = "/cast caster:rolled 5 resist:dice2 M1";
    assert_figures(
        command,
        &[("casts", 1.0), ("sticks", 0.25), ("resists.1", 0.5), ("resists.3", 0.875)],
    );
    assert_says(command, &["The 5 is resisted 75.0%", "1 Will 50.0% · 2 Will 75.0%"]);
    assert_reads_back(&ask(command));
    assert_figures("/cast caster:{Mage = F5 M3 Will6} rolled 4 resist:dice1", &[("sticks", 0.5)]);
    assert_refused("/cast caster:4+ rolled 3", &["does not cast"]);
}
