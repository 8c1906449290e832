use oddjutant::Request;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{
    assert_reads_back, assert_share_answered, figure, reads_back_or_is_refused, try_ask,
};

const ODDMENTS: &[&str] = &[
    "+",
    "-",
    ",",
    "x",
    "[",
    "]",
    "{",
    "}",
    "=",
    ":",
    "(",
    "or",
    ")",
    "?",
    "0",
    "1",
    "30",
    "4294967296",
    "d",
    "life",
    "attack",
    "skull",
    "vanish",
    "é",
    "`",
    "\n",
    "major",
];
const FIGURES: &[&str] =
    &["D3", "4x D0", "q9", "Isamu", "2 izumi", "{A: b = D2 L3 tough [Tough, x]}"];
const FIGURE_WORDS: &[&str] = &[
    "L5",
    "wounds 1",
    "move 5",
    "range 2",
    "attack 3",
    "points 40",
    "common",
    "hero",
    "height",
    "+2 defense",
    "-1 defense",
    "+1 life",
    "+1 shield",
    "reroll",
    "tough",
    "vanish 3",
    "deadly strike",
    "no powers",
    "[Flying; Stealth Dodge, a:b]",
    "huge",
    "samurai",
    "2 cards",
    "1 life left",
    "with raelin rotv",
    "shield wall 2",
    "exoskeleton",
];
const ATTACKS: &[&str] =
    &["3", "4x2", "Minions", "4th mass", "{A = D1 attack 2 height}", "2x {B = 1 + 2}"];
const ATTACK_WORDS: &[&str] = &[
    "+ 5",
    "+ 0x2",
    "+ q9",
    ", 2x1",
    "x2",
    "ranged",
    "adjacent",
    "special",
    "height",
    "+1 skull",
    "-1 attack",
    "deadly strike",
    "no powers",
    "[Flying]",
    "range 3",
    "2 figures",
    "2 targets",
    "wounds 1",
    "queglix",
    "wild swing",
    "maul",
    "frenzy",
    "+ swipe",
    ", 2 skulls",
    "+ d20 8+",
    "with finn",
];

fn line(starts: &'static [&str], words: &'static [&str]) -> impl Strategy<Value = String> {
    let word = prop_oneof![8 => select(words), 1 => select(ODDMENTS)];
    let gap = prop_oneof![8 => Just(" "), 1 => Just("")];
    (select(starts), vec((gap, word), 0..5)).prop_map(|(start, rest)| {
        rest.into_iter().fold(start.to_owned(), |line, (gap, word)| line + gap + word)
    })
}

/// Says whether it was answered.
fn check(figure_line: &str, attack: &str) -> bool {
    let request = Request::new("survival").with("figure", figure_line).with("attack", attack);
    let answer = match try_ask(&request) {
        Ok(answer) => answer,
        Err(refusal) => {
            assert!(refusal.option().is_some(), "{refusal}");
            return false;
        }
    };
    assert_reads_back(&answer);
    if let Some(wounds) = answer.json()["wounds"].as_array() {
        let total: f64 = wounds.iter().filter_map(|chance| chance.as_f64()).sum();
        assert!((total - 1.0).abs() < 1e-9);
        assert!((0.0..=1.0).contains(&figure(&answer, "dies")));
    }
    let text = answer.to_string();
    assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
    true
}

#[test]
fn notation_is_answered_and_reads_back_or_is_refused() {
    let lines = (line(FIGURES, FIGURE_WORDS), line(ATTACKS, ATTACK_WORDS));
    assert_share_answered(500, lines, 0.35..0.65, |(figure, attack)| check(&figure, &attack));
}

#[test]
fn a_matchup_reads_back_or_is_refused() {
    assert_share_answered(500, line(FIGURES, FIGURE_WORDS), 0.2..0.5, |first| {
        let request = Request::new("matchup").with("first", first).with("second", "izumi");
        let answer = reads_back_or_is_refused(&request);
        answer.inspect(|answer| assert!(!answer.to_string().contains("NaN"), "{answer}")).is_some()
    });
}

#[test]
fn any_text_is_answered_or_refused() {
    let text = "\\PC{0,20}|[dlx0-9+ ,-]{1,12}|d?[0-9][dlx0-9+ ,-]{0,2}";
    assert_share_answered(500, text, 0.7..0.95, |text| check(&format!("D3 [{text}]"), "3"));
    assert_share_answered(500, text, 0.02..0.4, |text| check("D3", &text));
    assert_share_answered(500, text, 0.02..0.4, |text| check(&text, "3"));
}
