//! A row of a sheet of duel profiles, as a line: `F6 S4 D7 A3 W3 M3 Will3 Fate3 C6 elven`.

use super::cells;
use super::cells::Cells;
use super::column::Field;
use super::draft::Draft;
use crate::notation::{Line, Refusal, TokenKind, fold, quoted};
use crate::question::Game;
use crate::saved::check;
use crate::saved::options::LINE;

/// Each is tried on the game's parser, so their number bounds the work on a row.
const MOST_RULES: usize = 30;

pub(super) fn draft(cells: &Cells) -> Result<Draft, Refusal> {
    let game = check::game("duel")?;
    let [might, will, fate] = might_will_fate(cells)?;
    let stats = [
        ("F", Some(fight(cells)?)),
        ("S", cells.filled(Field::Strength)?),
        ("D", cells.filled(Field::Defence)?),
        ("A", cells.filled(Field::Attacks)?),
        ("W", cells.filled(Field::Wounds)?),
        ("M", might),
        ("Will", will),
        ("Fate", fate),
        ("C", roll(cells, Field::Courage)?),
        ("I", roll(cells, Field::Intelligence)?),
    ];
    let mut words: Vec<_> =
        stats.into_iter().filter_map(|(stat, value)| Some(format!("{stat}{}", value?))).collect();
    let mut left_out = Vec::new();
    for entry in rules(cells)? {
        let rule = fold(&entry);
        if !is_rule(game, &rule) {
            left_out.push(quoted(&entry));
        } else if !words.contains(&rule) {
            words.push(rule);
        }
    }
    // Commas keep `elven` and `bow` from becoming `elven bow`.
    Ok(Draft { game, line: words.join(", "), may_hold_names: false, left_out })
}

/// `6`, or `6/3+` with a Shoot value that a duel has no use for.
fn fight(cells: &Cells) -> Result<u32, Refusal> {
    let cell = cells.text(Field::Fight);
    let is_shoot = |shoot: &str| cells::number(Field::Fight, shoot.trim_end_matches('+')).is_ok();
    let fight = cell.split_once('/').filter(|(_, shoot)| is_shoot(shoot));
    cells::number(Field::Fight, fight.map_or(cell, |(fight, _)| fight))?
        .ok_or_else(|| cells::blank(Field::Fight))
}

/// A stat that one edition prints as `4` and the other as `4+`.
fn roll(cells: &Cells, field: Field) -> Result<Option<u32>, Refusal> {
    cells::number(field, cells.text(field).trim_end_matches('+'))
}

/// From a column each, or from one column as `3/2/1`.
fn might_will_fate(cells: &Cells) -> Result<[Option<u32>; 3], Refusal> {
    let apart =
        [cells.optional(Field::Might)?, cells.optional(Field::Will)?, cells.optional(Field::Fate)?];
    let (field, cell) = (Field::MightWillFate, cells.text(Field::MightWillFate));
    if cells::is_blank(cell) {
        return Ok(apart);
    }
    let parts: Result<Vec<_>, _> = cell.split('/').map(|part| cells::number(field, part)).collect();
    let together: [_; 3] = parts.ok().and_then(|parts| parts.try_into().ok()).ok_or_else(|| {
        Refusal::new(format!("Its {field} is {}, which is not like `3/2/1`.", quoted(cell)))
    })?;
    if apart.iter().zip(together).any(|(apart, together)| apart.is_some() && *apart != together) {
        return Err(Refusal::new(format!("Its {field} disagrees with its other columns.")));
    }
    Ok(together)
}

fn rules(cells: &Cells) -> Result<Vec<String>, Refusal> {
    let lists = cells.all(Field::Rules).flat_map(|cell| cell.split([',', '&']));
    let entries = lists.flat_map(|list| list.split(" and ")).flat_map(cells::entries);
    let rules: Vec<_> = entries.take(MOST_RULES + 1).collect();
    if rules.len() > MOST_RULES {
        return Err(Refusal::new(format!("It lists more than {MOST_RULES} rules.")));
    }
    Ok(rules)
}

/// Whether the game knows these words as wargear or rules. A stat, a count, a label or a second
/// model would need a number or a mark, so none is let through but in the game's own keywords.
fn is_rule(game: &Game, entry: &str) -> bool {
    let keywords = (game.keywords)(&LINE);
    let numbered = keywords.iter().filter(|word| word.contains(|letter: char| letter.is_numeric()));
    let rest =
        numbered.fold(format!(" {entry} "), |rest, word| rest.replace(&format!(" {word} "), " "));
    let is_words =
        Line::alone(&rest).tokens().iter().all(|token| matches!(token.kind, TokenKind::Word(_)));
    is_words && (game.resolve)(&Line::alone(&format!("F1 {entry}"))).is_ok()
}
