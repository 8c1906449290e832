//! Reading a run of attacks: `2x4 + 3 ranged`, `Minions of Utgar height`, `q9 3x3 special`.

use std::ops::Range;

use super::item::{EXAMPLE, Item, starts_a_power};
use super::powers::check_limit;
use crate::games::heroscape::rules::{Attack, MOST_ATTACKS};
use crate::notation::{Cursor, Line, Refusal, Token};

pub fn read_attacks(line: &Line) -> Result<Vec<Attack>, Refusal> {
    let mut cursor = line.cursor();
    let mut items = Vec::new();
    let mut is_joined = !skip_separators(&mut cursor);
    while !cursor.is_done() {
        let item = Item::read(&mut cursor, is_joined, read_attacks)?;
        is_joined = !(item.ate_a_plus(&mut cursor) | skip_separators(&mut cursor));
        items.push(item);
    }
    let bracket = (items.len() > 1).then(|| bracket(line)).flatten().unwrap_or_default();
    share_words(&mut items, &bracket);

    let (mut attacks, mut count) = (Vec::new(), 0);
    for item in give_dice_to_names(items, &bracket)? {
        let run = item.finish()?;
        count += run.iter().map(Attack::count).sum::<u32>();
        check_limit(&line.quote_all(), count, MOST_ATTACKS, format_args!("is {count} attacks"))?;
        attacks.extend(run);
    }
    if count == 0 {
        return Err(line.quote_all().refuse("holds no attack").fix(EXAMPLE));
    }
    Ok(attacks)
}

/// Says whether there were any.
fn skip_separators(cursor: &mut Cursor) -> bool {
    let start = cursor.offset();
    while !starts_a_power(*cursor, false) && cursor.separator() {}
    cursor.offset() > start
}

/// Where the `(a or b)` stood in the typed text, if this line holds one of its alternatives.
fn bracket(line: &Line) -> Option<Range<usize>> {
    let typed = Line::alone(line.text());
    let is_gone = |token: &&Token| line.tokens().iter().all(|kept| kept.span != token.span);
    let mut gone = typed.tokens().iter().filter(is_gone);
    let opens = gone.next().filter(|token| token.is_symbol('('))?;
    Some(opens.span.start..gone.next_back()?.span.end)
}

/// Words on either side of a bracket belong to every attack in it.
fn share_words(items: &mut [Item], bracket: &Range<usize>) {
    let is_inside = |item: &&mut Item| bracket.contains(&item.source_at);
    let inside: Vec<_> = items.iter_mut().filter(is_inside).collect();
    let words: Vec<_> = inside.iter().map(|item| item.words_outside(bracket)).collect();
    for (place, item) in inside.into_iter().enumerate() {
        let others = words.iter().enumerate().filter(|(owner, _)| *owner != place);
        others.flat_map(|(_, words)| words).for_each(|word| item.share(word));
    }
}

/// `q9 3x3 special` is one item, and a name before a bracket serves every attack in it.
fn give_dice_to_names(items: Vec<Item>, bracket: &Range<usize>) -> Result<Vec<Item>, Refusal> {
    let mut joined = Vec::new();
    let mut items = items.into_iter().peekable();
    while let Some(item) = items.next() {
        let Some(first) = items.next_if(|next| next.is_joined && item.takes(next)) else {
            items.peek().map_or(Ok(()), |next| item.check_what_follows(next))?;
            joined.push(item);
            continue;
        };
        let is_shared = bracket.contains(&first.source_at) && !bracket.contains(&item.source_at);
        joined.push(item.with_dice(first)?);
        let is_next =
            |next: &Item| is_shared && bracket.contains(&next.source_at) && item.takes(next);
        while let Some(next) = items.next_if(is_next) {
            joined.push(item.with_dice(next)?);
        }
    }
    Ok(joined)
}
