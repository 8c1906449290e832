//! A row of a sheet of duel profiles, as a line: `F6 Sv3+ S4 D7 A3 W3 M3 Will3 Fate3 C4+ elven`.

use std::collections::HashMap;

use super::cells::{self, Cells};
use super::column::Field;
use super::record::{Draft, Row};
use crate::games::middle_earth::{GAME, wargear};
use crate::notation::{NameKey, Refusal, quoted};

/// Each is tried on the game's words, so their number bounds the work on a row.
const MOST_RULES: usize = 30;
/// Past this, the names of rules that are not counted are left out, so that the line can be saved.
const LONG_LINE: usize = 380;

pub(super) fn draft(cells: &Cells) -> Result<Draft, Refusal> {
    let mut left_out = Vec::new();
    let (fight, shoot_beside_it) = fight(cells)?;
    let shoot = roll(cells, Field::Shoot).unwrap_or_else(|_| {
        left_out.push(format!("Shoot {}", quoted(cells.text(Field::Shoot))));
        None
    });
    let [might, will, fate] = might_will_fate(cells)?;
    let defence = filled(cells, Field::Defence)?;
    let courage_mark = if unstarred(cells.text(Field::Courage)).ends_with('+') { "+" } else { "" };
    let stats = [
        ("F", Some(fight), ""),
        ("Sv", shoot.or(shoot_beside_it).filter(|shoot| *shoot <= 6), "+"),
        ("S", filled(cells, Field::Strength)?, ""),
        ("D", defence, ""),
        ("A", filled(cells, Field::Attacks)?, ""),
        ("W", filled(cells, Field::Wounds)?, ""),
        ("M", might, ""),
        ("Will", will, ""),
        ("Fate", fate, ""),
        ("C", roll(cells, Field::Courage)?, courage_mark),
        ("I", roll(cells, Field::Intelligence)?, ""),
    ];
    let written =
        stats.into_iter().filter_map(|(stat, value, mark)| Some(format!("{stat}{}{mark}", value?)));
    let mut words: Vec<_> = written.collect();
    for text in rules(cells)? {
        let mut entry = wargear::entry(&text);
        // A shield means something only as part of a Defence.
        let is_stray_shield = defence.is_none() && entry.words().iter().any(|it| it == "shield");
        left_out.extend((is_stray_shield || entry.not_counted.is_some()).then(|| quoted(&text)));
        if let Some(name) =
            entry.not_counted.as_mut().filter(|_| words.join(", ").len() > LONG_LINE)
        {
            *name = "other rules".to_owned();
        }
        let is_new = |word: &String| !is_stray_shield && !words.contains(word);
        words.extend(entry.words().into_iter().filter(is_new).collect::<Vec<_>>());
    }
    // Commas keep `elven` and `bow` from becoming `elven bow`.
    Ok(Draft { left_out, ..Draft::new(&GAME, words.join(", ")) })
}

/// A rider whose mount has a row of its own is put `on` it.
pub(super) fn mount_riders(rows: &mut [Row]) {
    let is_profile = |draft: &Draft| draft.game.name == GAME.name && !draft.may_hold_names;
    let key = |text: &str| NameKey::new(text).as_str().to_owned();
    let mounts = rows.iter().filter(|row| wargear::entry(&row.name).is_mount).filter_map(|row| {
        let words = row.draft.as_ref().ok().filter(|it| is_profile(it))?.line.split(", ");
        let is_stat = |it: &&str| it.starts_with(['F', 'S', 'A']) && it[1..].parse::<u8>().is_ok();
        let bulk = words.clone().filter(|it| ["monster", "[monstrous charge]"].contains(it));
        let added: Vec<_> = bulk.chain(["on"]).chain(words.filter(is_stat)).collect();
        Some((key(&row.name), added.join(" ")))
    });
    let mounts: HashMap<_, _> = mounts.collect();
    for draft in
        rows.iter_mut().filter_map(|row| row.draft.as_mut().ok()).filter(|it| is_profile(it))
    {
        let ridden = draft.left_out.iter().position(|it| mounts.contains_key(&key(it)));
        let Some(mount) = ridden.map(|place| key(&draft.left_out.remove(place))) else { continue };
        let own = draft.line.split(", ").filter(|word| key(word) != mount);
        draft.line = own.chain([mounts[&mount].as_str()]).collect::<Vec<_>>().join(", ");
    }
}

/// `3*` is 3, with a footnote.
fn unstarred(cell: &str) -> &str {
    Some(cell.trim_end_matches(['*', ' '])).filter(|rest| !cells::is_blank(rest)).unwrap_or(cell)
}

fn number(field: Field, cell: &str) -> Result<Option<u32>, Refusal> {
    cells::number(field, unstarred(cell))
}

/// `None` only where there is no such column.
fn filled(cells: &Cells, field: Field) -> Result<Option<u32>, Refusal> {
    number(field, cells.text(field))?.map_or_else(|| cells.filled(field), |value| Ok(Some(value)))
}

/// `6`, or `6/3+` with a Shoot value.
fn fight(cells: &Cells) -> Result<(u32, Option<u32>), Refusal> {
    let cell = cells.text(Field::Fight);
    let with_shoot = cell.split_once('/').and_then(|(fight, shoot)| {
        Some((fight, number(Field::Fight, unstarred(shoot).trim_end_matches('+')).ok()?))
    });
    let (fight, shoot) = with_shoot.unwrap_or((cell, None));
    Ok((number(Field::Fight, fight)?.ok_or_else(|| cells::blank(Field::Fight))?, shoot))
}

/// A stat that one edition prints as `4` and the other as `4+`.
fn roll(cells: &Cells, field: Field) -> Result<Option<u32>, Refusal> {
    number(field, unstarred(cells.text(field)).trim_end_matches('+'))
}

/// From a column each, or from one column as `3/2/1`.
fn might_will_fate(cells: &Cells) -> Result<[Option<u32>; 3], Refusal> {
    let [might, will, fate] =
        [Field::Might, Field::Will, Field::Fate].map(|it| number(it, cells.text(it)));
    let apart = [might?, will?, fate?];
    let (field, cell) = (Field::MightWillFate, cells.text(Field::MightWillFate));
    if cells::is_blank(cell) {
        return Ok(apart);
    }
    let parts: Result<Vec<_>, _> = cell.split('/').map(|part| number(field, part)).collect();
    let together: [_; 3] = parts.ok().and_then(|parts| parts.try_into().ok()).ok_or_else(|| {
        Refusal::new(format!("Its {field} is {}, which is not like `3/2/1`.", quoted(cell)))
    })?;
    if apart.iter().zip(together).any(|(apart, together)| apart.is_some() && *apart != together) {
        return Err(Refusal::new(format!("Its {field} disagrees with its other columns.")));
    }
    Ok(together)
}

fn rules(cells: &Cells) -> Result<Vec<String>, Refusal> {
    let entries =
        cells.all(Field::Rules).flat_map(wargear::entries).filter(|it| !cells::is_blank(it));
    let rules: Vec<_> = entries.take(MOST_RULES + 1).collect();
    if rules.len() > MOST_RULES {
        return Err(Refusal::new(format!("It lists more than {MOST_RULES} rules.")));
    }
    Ok(rules)
}
