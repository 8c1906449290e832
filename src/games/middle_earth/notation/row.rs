//! A profile pasted as a row of numbers, with or without its header.

use super::rules::Item;
use super::rules::Stat::{self, *};
use super::stat::{checked, marked};
use super::words::{VOCABULARY, Word, eat_plus};
use crate::notation::{Cursor, Number, Refusal};

/// Fight, Shoot, Strength, Defence, Attacks and Wounds.
const SHORTEST_ROW: usize = 6;
const SHORTEST_HEADER: usize = 3;

struct Cell {
    /// `None` for a dash.
    number: Option<Number>,
    has_plus: bool,
    follows_slash: bool,
}

/// `Mv F S D A W C` or `M/W/F`: stats with no numbers between them.
pub fn header(cursor: &mut Cursor) -> Option<Vec<Stat>> {
    cursor.attempt(|cursor| {
        cursor.eat_phrase(&VOCABULARY, Word::Heading);
        let next = |cursor: &mut Cursor| {
            let _ =
                cursor.eat('/') || cursor.eat('|') || (!cursor.is_at_new_line() && cursor.eat(','));
            cursor.phrase(&VOCABULARY)?.stat()
        };
        let mut stats: Vec<Stat> = std::iter::from_fn(|| cursor.attempt(next)).collect();
        // M, W and F each stand for two stats, which their places tell apart.
        for index in 1..stats.len() {
            match stats[index - 1..=index] {
                [Might, Fight] if index == 1 => stats[0] = Move,
                [Might, Wounds] => stats[index] = Will,
                [Will, Fight] => stats[index] = Fate,
                _ => {}
            }
        }
        cursor.eat(':');
        let mut rest = cursor.rest().iter().filter_map(|token| token.spelling());
        let has_row = rest.any(|text| text.starts_with(char::is_numeric));
        (stats.len() >= SHORTEST_HEADER && has_row).then_some(stats)
    })
}

/// The row that comes next, if one does. `header` is the last one read, or empty.
pub fn read(cursor: &mut Cursor, header: &[Stat]) -> Option<Result<Vec<Item>, Refusal>> {
    let (start, mut after) = (cursor.mark(), *cursor);
    let cells: Vec<Cell> =
        cursor.is_at_number().then(|| std::iter::from_fn(|| after.attempt(cell)).collect())?;
    let headed = with_shoot(header, &cells);
    let stats = if headed.len() == cells.len() && !cells.is_empty() {
        Some(headed)
    } else if cells.len() >= SHORTEST_ROW {
        as_printed(&cells)
            .filter(|printed| !header.contains(&Fight) || printed.starts_with(&headed))
    } else {
        return None;
    };
    *cursor = after;
    let Some(stats) = stats else {
        let refusal = cursor.quote_since(start).refuse("does not fit the columns of a profile");
        let fix = "Paste the whole row, as in `6\" 4/4+ 3 5 1 1 3`, or name each stat.";
        return Some(Err(refusal.fix(fix)));
    };
    let item = |(stat, cell): (_, Cell)| Some(checked(marked(stat, cell.has_plus), &cell.number?));
    Some(stats.into_iter().zip(cells).filter_map(item).collect())
}

fn cell(cursor: &mut Cursor) -> Option<Cell> {
    let follows_slash = cursor.eat('/');
    let _ = cursor.eat('|') || (!cursor.is_at_new_line() && cursor.eat(','));
    let number = if cursor.eat('-') { None } else { Some(cursor.number()?) };
    // `2h`, `3x` and `-1` are no cells.
    if cursor.touches() && (cursor.is_at_word() || cursor.is_at_times() || cursor.is_at_number()) {
        return None;
    }
    Some(Cell { number, has_plus: eat_plus(cursor), follows_slash })
}

/// In 2018 the column `F` holds both Fight and Shoot.
fn with_shoot(header: &[Stat], cells: &[Cell]) -> Vec<Stat> {
    let mut stats = header.to_vec();
    let after_fight = header.iter().position(|stat| *stat == Fight).map(|fight| fight + 1);
    let is_shoot = |cell: &Cell| cell.follows_slash && (cell.has_plus || cell.number.is_none());
    let place = after_fight.filter(|place| cells.get(*place).is_some_and(is_shoot));
    if let Some(place) = place.filter(|_| !header.contains(&Shoot)) {
        stats.insert(place, Shoot);
    }
    stats
}

/// The columns in the order that either edition prints them. Shoot, with its mark, fixes the rest.
fn as_printed(cells: &[Cell]) -> Option<Vec<Stat>> {
    let shoot =
        cells.iter().position(|it| it.has_plus || it.follows_slash || it.number.is_none())?;
    let opening: &[Stat] = match shoot {
        1 => &[],
        2 => &[Move],
        _ => return None,
    };
    let closing: &[Stat] = match cells.get(shoot + 5..)? {
        [] => &[],
        [_] => &[Courage],
        [_, second] if second.has_plus => &[Courage, Intelligence],
        [_, second, _] if second.follows_slash => &[Might, Will, Fate],
        [_, second, _, _] if !second.has_plus => &[Courage, Might, Will, Fate],
        [_, second, _, _, _] if second.has_plus => &[Courage, Intelligence, Might, Will, Fate],
        _ => return None,
    };
    Some([opening, &[Fight, Shoot, Strength, Defence, Attacks, Wounds], closing].concat())
}
