//! Runs the command that `docs/contributing.md` shows.

#[path = "../../tests/example/pool.rs"]
mod pool;

use super::{Answer, AnyCalculator};
use crate::notation::{Input, Names, Refusal};

fn ask(command: &str) -> Result<Answer, Refusal> {
    let (request, parameters) = (command.parse()?, pool::POOL.parameters());
    let input = Input::new(&request, &parameters, Names::none(), Input::LONGEST_TYPED_LINE);
    pool::POOL.answer(&input, false, &Default::default())
}

#[test]
fn the_page_shows_the_whole_command() {
    let source = include_str!("../../tests/example/pool.rs");
    assert!(source.lines().count() < 150);
    assert!(include_str!("../../docs/contributing.md").contains(source));
}

#[test]
fn it_is_read_solved_and_written_back() {
    let answer = ask("/pool reroll:yes dice:2 got:0").unwrap();
    assert_eq!(answer.headline(), "1.5 hits on average");
    assert_eq!(answer.json()["any_hit"], 15.0 / 16.0);
    assert_eq!(answer.json()["got"]["at_most"], 1.0 / 16.0);
    assert_eq!(answer.canonical().unwrap().to_string(), "/pool dice:2 on:4 reroll:true got:0");
    assert!(!answer.to_string().contains("Unused"));

    let sure = ask("/pool dice:2 on:1 reroll:true").unwrap().to_string();
    assert!(sure.contains("Unused: `reroll` (no die can miss)"), "{sure}");
    assert_eq!(ask("/pool on:7 dice:0").unwrap_err().option(), Some("dice"));
}
