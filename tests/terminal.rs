//! The real binary in a terminal.

#![cfg(feature = "terminal")]

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

struct Ran {
    status: Option<i32>,
    output: String,
    errors: String,
    folder: TempDir,
}

fn run(arguments: &[&str]) -> Ran {
    let folder = TempDir::new().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_oddjutant"));
    let ran = command
        .args(arguments)
        .current_dir(&folder)
        .env("ODDJUTANT_DB", "store.db")
        .output()
        .unwrap();
    let [output, errors] = [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: ran.status.code(), output, errors, folder }
}

#[test]
fn an_answer_goes_to_standard_output_and_stores_nothing() {
    let ran = run(&["survival", "Major Q9", "--attack", "4x3"]);
    assert_eq!((ran.status, ran.errors.as_str()), (Some(0), ""));
    assert!(
        ran.output.ends_with("oddjutant survival \"Major Q9\" --attack 4x3\n"),
        "{}",
        ran.output
    );
    assert_eq!(ran.folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_refusal_goes_to_standard_error_and_points_at_the_fault() {
    let ran = run(&["battle", "２ inf, 3 tnaks", "2 inf", "--json"]);
    assert_eq!((ran.status, ran.output.as_str()), (Some(2), ""));
    assert!(
        ran.errors.contains("`tank`")
            && ran.errors.ends_with("  ２ inf, 3 tnaks\n            ^^^^^\n"),
        "{}",
        ran.errors
    );
}

#[test]
fn a_line_that_starts_with_a_dash_is_refused_in_the_games_words() {
    let ran = run(&["battle", "-3 inf", "2 inf"]);
    assert_eq!(ran.status, Some(2));
    assert!(ran.errors.starts_with("attacker: `-"), "{}", ran.errors);
}

#[test]
fn every_battle_option_is_a_flag() {
    let flags = "--edition 1942 --attacker-losses tank --defender-losses art --keep-land 1 --rounds 3 --retreat-at 2 \
                 --submerge both --low-luck --got -1 --json";
    let ran = run(&["battle", "6 inf 2 tank 1 ftr", "7 inf 1 art"]
        .into_iter()
        .chain(flags.split(' '))
        .collect::<Vec<_>>());
    let request = "/battle attacker:6 inf 2 tank 1 ftr defender:7 inf 1 art edition:1942 attacker_losses:tank \
                   defender_losses:art keep_land:1 rounds:3 retreat_at:2 submerge:both low_luck:true got:-1";
    let answer =
        oddjutant::answer(&request.parse().unwrap(), &oddjutant::Budget::default()).unwrap();
    assert_eq!(ran.output.trim(), answer.json().to_string());
}

#[test]
fn working_is_shown_when_asked_for() {
    assert!(!run(&["activate", "7+"]).output.contains("7/12"));
    assert!(run(&["activate", "7+", "--working"]).output.contains("7/12"));
    let json: Value =
        serde_json::from_str(&run(&["activate", "7+", "--working", "--json"]).output).unwrap();
    assert!(json["working"].as_str().unwrap().contains("7/12"));
}

#[test]
fn a_chart_is_written_and_the_answer_arrives_even_if_it_is_not() {
    let ran = run(&["activate", "7+", "--chart", "odds.png"]);
    assert!(std::fs::read(ran.folder.path().join("odds.png")).unwrap().starts_with(b"\x89PNG"));

    let ran = run(&["activate", "7+", "--chart", "nowhere/odds.png"]);
    assert_eq!(ran.status, Some(1));
    assert!(ran.output.contains("1.4") && ran.errors.contains("No chart was written"));
}

#[test]
fn completions_know_the_flags_and_their_choices() {
    let script = run(&["completions", "bash"]).output;
    assert!(script.contains("--keep-land") && script.contains("anniversary"));
}
