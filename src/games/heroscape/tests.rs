//! What the public interface does not reach: saving lines, saved names, the working and the chart.

use super::GAME;
use super::survival::odds::Question;
use crate::budget::Budget;
use crate::commands::Context;
use crate::notation::{Line, Name, Options, Refusal, Source};
use crate::question::Answer;
use crate::report::{Body, Facts, Phone, Plot, Section};

fn resolved(text: &str) -> Result<String, Refusal> {
    (GAME.resolve)(&Line::new(Question::PARAMETERS[0], text, &GAME.names([])))
}

fn ask(saved: Vec<Name>, command: &str) -> Answer {
    let context =
        Context { saved: [(GAME.name, saved)].into(), wants_working: true, ..Context::default() };
    context.answer(&command.parse().unwrap(), &Budget::default()).unwrap()
}

fn working(answer: &Answer) -> String {
    Answer::from(Facts::default().sections(answer.working.clone())).to_string()
}

#[test]
fn a_saved_line_holds_no_names_and_resolves_to_itself() {
    for (typed, stored) in [
        ("4d x4 tough", "4x D4 L1 tough"),
        (
            "izumi D6 no powers",
            "3x D6 L1 move 6 range 1 attack 2 points 60 unique squad medium samurai no powers [Counter Strike]",
        ),
        ("2x4, 3 ranged", "2x4 + 3 ranged"),
        ("q9 height + 3", "4 ranged height [Queglix Gun Special Attack, large, soulborg] + 3"),
        ("2x minions adjacent", "6x2 [Utgar's Orders, Deadly Strike, Flying, medium, utgar]"),
    ] {
        assert_eq!(resolved(typed).as_deref(), Ok(stored));
        assert_eq!(resolved(stored).as_deref(), Ok(stored));
    }
}

#[test]
fn a_line_that_cannot_be_saved_is_refused_as_what_it_most_nearly_is() {
    for (typed, phrase) in
        [("D4 L99", "`L99`"), ("2x4 + 3 rnaged", "`ranged`"), ("L4", "no defense")]
    {
        let refusal = resolved(typed).unwrap_err().to_string();
        assert!(refusal.contains(phrase), "{refusal}");
    }
}

#[test]
fn saved_figures_join_a_ranking_and_a_long_one_is_shown_twice() {
    let cards = (1..=10)
        .map(|life| Name::new(format!("Wall {life}"), format!("D9 L{life}"), Source::Server));
    let saved: Vec<_> = cards.chain([Name::new("Volley", "4x3", Source::Mine)]).collect();
    let answer = ask(saved.clone(), "/rank attack:Volley");
    assert!(answer.headline().starts_with("Wall 10 is first: 72.4"), "{answer}");
    let shapes = answer.facts.sections.iter().filter_map(|section| match &section.body {
        Body::Table(table) => Some((table.rows.len(), table.fits_a_phone())),
        _ => None,
    });
    assert_eq!(shapes.collect::<Vec<_>>(), [(15, true), (343, false)]);

    let by_points = ask(saved, "/rank by:points");
    assert!(by_points.json["figures"][342]["attacks_per_100_points"].is_null());
}

#[test]
fn the_working_shows_the_wound_chances_and_the_recurrence() {
    let steps = working(&ask(Vec::new(), "/survival figure:2x D1 L2"));
    for step in [
        "P(0) = 6/24, P(1) = 9/24, P(2) = 7/24, P(3) = 2/24",
        "AS(2) = [0.2500 + 0.3750 × 1.333] / 0.7500 = 1.000",
        "Attacks to kill = 2 × (1.000 + 1) = 4.000",
    ] {
        assert!(steps.contains(step), "{steps}");
    }
}

#[test]
fn the_chart_follows_a_decline_of_any_length_past_its_marker() {
    for options in ["D0", "q9", "D20 L9 reroll"] {
        let plots = ask(Vec::new(), &format!("/survival figure:{options}")).facts.plots;
        let Plot::Curve { points, markers, .. } = &plots[0] else { panic!("no curve") };
        let last = points.last().unwrap();
        assert!(points[0].chance == 1.0 && last.chance < 0.01 && points.len() < 200, "{options}");
        assert!(markers.len() == 1 && markers.iter().all(|marker| marker.at < last.at + 0.1));
    }
}

#[test]
fn the_wordiest_answer_still_fits_a_message() {
    let powers = |owner: &str| {
        (1..=24).map(|number| format!("{owner} Power {number}")).collect::<Vec<_>>().join(", ")
    };
    let saved = ["Wall", "Ram"].map(|name| {
        let card =
            format!("D9 L30 move 5 range 1 attack 9 points 10 [Deadly Strike, {}]", powers(name));
        Name::new(name.repeat(15), card, Source::SpelledOut)
    });
    let dice =
        (1..=30).map(|dice| format!("{dice} special height")).collect::<Vec<_>>()[8..].join(" + ");
    let answer = ask(
        saved.into(),
        &format!(
            "/survival figure:5x wall wounds 2 attack 3 hero reroll tough tough iron tough stealth dodge vanish 9 \
             counter strike one shield defense shields of valor wait then fire +1 skull attack:ram + {dice} got:9"
        ),
    );
    let phone = answer.facts.for_phone(Phone { buttons: 4, shape: |_| 0.6 });
    assert!(phone.to_text(ToString::to_string).chars().count() < 4000, "{answer}");
    assert!(working(&answer).chars().count() < 3000);
    let is_too_wide =
        |it: &Section| matches!(&it.body, Body::Table(table) if !table.fits_a_phone());
    assert!(!answer.facts.details.iter().any(is_too_wide));
}
