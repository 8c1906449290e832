//! What a rider is `on`: a saved profile, or typed stats.

use super::draft::Draft;
use super::item::{self, Edit};
use super::words::{VOCABULARY, Word, word};
use super::{label, row};
use crate::games::middle_earth::rules::{Effect, Group, Item, Role, Stat};
use crate::notation::{Cursor, Refusal};

/// Steps over the `on` or `on a` before a mount. `on 5+` is a roll to wound.
pub fn opening(cursor: &mut Cursor, draft: &Draft) -> bool {
    let found = cursor.attempt(|cursor| {
        let is_on = cursor.peek()?.is_word("on") && word(cursor)? == Word::On;
        (is_on || cursor.eat_spelling("riding")).then_some(())?;
        let is_article = |it: &&str| cursor.peek().is_some_and(|next| next.is_word(it));
        if ["a", "an", "his", "her"].iter().any(is_article)
            && cursor.ahead().stat(&VOCABULARY, Word::stat).is_none()
        {
            cursor.advance(1);
        }
        let is_row = row::read(&mut cursor.ahead(), &[]).is_some();
        (!cursor.is_done() && (is_row || !cursor.is_at_number())).then_some(())
    });
    found.is_some() && draft.is_a_rider()
}

/// The mount's own stats, with any label before them. Might, Will and Fate are left for the rider.
pub fn typed(cursor: &mut Cursor, role: Role) -> Result<Option<Group>, Refusal> {
    let mut ahead = *cursor;
    let is_a_horse = matches!(word(&mut ahead), Some(Word::Rule(it)) if it.has(Effect::Mounted));
    if is_a_horse {
        *cursor = ahead;
    } else {
        ahead = *cursor;
        label::without_colon(&mut ahead, role)?;
        ahead.eat(':');
    }
    let mut mount = Group::one();
    loop {
        let mut next = ahead;
        while !next.is_at_new_line() && ",/(".chars().any(|mark| next.eat(mark)) {}
        let items = match row::read(&mut next, &[]) {
            Some(row) => row?,
            None => stats(&mut next, role),
        };
        let is_its_own = |item: &Item| match *item {
            Item::Stat(Stat::Might | Stat::Will | Stat::Fate, _) => false,
            Item::Stat(stat, _) => stat <= Stat::Intelligence && !mount.profile.has_stat(stat),
            _ => false,
        };
        if items.is_empty() || !items.iter().all(is_its_own) {
            break;
        }
        items.into_iter().for_each(|item| mount.profile.set(item));
        ahead = next;
    }
    // In `on horse S4` the Strength is the rider's.
    let has_stats = mount.profile.has_stat(Stat::Fight) || (!is_a_horse && mount != Group::one());
    if has_stats {
        *cursor = ahead;
        return Ok(Some(mount));
    }
    Ok(is_a_horse.then(Group::one))
}

fn stats(cursor: &mut Cursor, role: Role) -> Vec<Item> {
    let edits = item::read(cursor, role).unwrap_or_default();
    let items =
        edits.into_iter().map(|it| if let Edit::Set(item) = it { Some(item) } else { None });
    items.collect::<Option<_>>().unwrap_or_default()
}
