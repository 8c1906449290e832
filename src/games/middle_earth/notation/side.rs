//! Divides a line into models, and reads each.

use super::draft::{self, Draft, JOIN_MODELS};
use super::item::{self, joiner};
use super::words::{VOCABULARY, Word};
use super::{breaks, label, row, write};
use crate::games::middle_earth::rules::{Edition, Fighter, Group, MOST_DICE, Stat};
use crate::notation::{Cursor, Line, Number, Quote, Refusal, TokenKind};

/// A side that can fight.
pub fn read_side(line: &Line) -> Result<Vec<Group>, Refusal> {
    let groups = read_models(line)?;
    let mut present = groups.iter().filter(|group| group.count > 0).peekable();
    if present.peek().is_none() {
        return Err(line
            .quote_all()
            .refuse("leaves this side with no models")
            .fix("A side needs one."));
    }
    if present.all(|group| group.profile.is_support()) {
        return Err(line
            .quote_all()
            .refuse("has only supports, and a spear or pike needs a model in front of it")
            .fix("Add that model, as in `F4 + F3 spear`."));
    }
    Ok(groups)
}

pub fn resolve(line: &Line) -> Result<String, Refusal> {
    Ok(write(&read_models(line)?))
}

/// Any models, though they may not make a side on their own.
fn read_models(line: &Line) -> Result<Vec<Group>, Refusal> {
    let mut cursor = line.cursor();
    let mut groups: Vec<Group> = Vec::new();
    let mut header = Vec::new();
    loop {
        while joiner(&mut cursor) || item_separator(&mut cursor) || breaks::link(&mut cursor) {}
        if cursor.is_done() && groups.is_empty() {
            return Err(line
                .quote_all()
                .refuse("holds no model")
                .fix("Type one, as in `F4 S3 D5`."));
        } else if cursor.is_done() {
            return Ok(groups);
        }
        let start = cursor.mark();
        let draft =
            read_draft(&mut cursor, groups.iter().map(|group| group.count).sum(), &mut header)?;
        let typed = cursor.quote_since(start);
        groups.extend(draft.finish(&typed)?);
        check_dice(&groups, &typed)?;
    }
}

fn item_separator(cursor: &mut Cursor) -> bool {
    ",/&|()".chars().any(|mark| cursor.eat(mark)) || cursor.full_stop()
}

/// `header` is the last that was pasted on this side. It serves every row under it.
fn read_draft(
    cursor: &mut Cursor,
    earlier_models: u32,
    header: &mut Vec<Stat>,
) -> Result<Draft, Refusal> {
    let mut draft = Draft::new(earlier_models);
    while !cursor.is_done() && !breaks::ends_model(*cursor, &draft, header)? {
        if item_separator(cursor) || breaks::link(cursor) || breaks::and_between_rules(cursor) {
            continue;
        } else if joiner(&mut cursor.ahead()) {
            break;
        }
        read_next(cursor, &mut draft, header)?;
    }
    Ok(draft)
}

fn read_next(
    cursor: &mut Cursor,
    draft: &mut Draft,
    header: &mut Vec<Stat>,
) -> Result<(), Refusal> {
    let start = cursor.mark();
    if let Some(count) = cursor.count_before() {
        if !draft.is_blank() {
            let fix = format!("{JOIN_MODELS} To repeat the one before, write `x{}`.", count.value);
            return Err(count.quote.refuse("starts a new model in the middle of one").fix(fix));
        }
        return draft.set_count(&count);
    }
    let mut past_count = *cursor;
    let bare_count = bare_count(&mut past_count).filter(|_| draft.is_new());
    if bare_count.is_none()
        && draft.is_blank()
        && let Some(label) = label::read(cursor)
    {
        label.count.iter().try_for_each(|count| draft.set_count(count))?;
        return draft.set_label(label.text, &cursor.quote_since(start));
    }
    if let Some(mention) = cursor.name(&VOCABULARY)? {
        return draft.set_name(&mention.name, read_models(&mention.line())?, &mention.quote);
    }
    if let Some(count) = bare_count {
        *cursor = past_count;
        return draft.set_count(&count);
    }
    if let Some(count) = cursor.count_after() {
        return draft.set_count(&count);
    }
    if let Some(stats) = row::header(cursor) {
        *header = stats;
        return Ok(());
    }
    if cursor
        .attempt(|cursor| {
            (cursor.eat_phrase(&VOCABULARY, Word::Heading) && cursor.eat(':')).then_some(())
        })
        .is_some()
    {
        return Ok(());
    }
    if draft.may_take_a_label()
        && breaks::fight_follows(*cursor, header)
        && let Some(label) = label::without_colon(cursor)?
    {
        return draft.set_label(label, &cursor.quote_since(start));
    }
    read_items(cursor, draft, header)
}

fn read_items(cursor: &mut Cursor, draft: &mut Draft, header: &[Stat]) -> Result<(), Refusal> {
    let (start, mut past_label) = (cursor.mark(), *cursor);
    let has_fight_and_wounds = draft.has_typed(Stat::Fight) && draft.has_typed(Stat::Wounds);
    let items = if has_fight_and_wounds
        && let Some(numbers) = cursor.attempt(item::might_will_fate_by_letter)
    {
        item::as_might_will_fate(&numbers)?
    } else if let Some(row) = row::read(cursor, header) {
        row?
    } else {
        item::read(cursor).map_err(|fault| match label::read(&mut past_label) {
            Some(_) => draft::misplaced_label(&past_label.quote_since(start)),
            None => fault,
        })?
    };
    let quote = cursor.quote_since(start);
    items.into_iter().try_for_each(|item| draft.add(item, &quote))
}

/// The `3` of `3 Orcs: F3`.
fn bare_count(cursor: &mut Cursor) -> Option<Number> {
    let count = (!item::owns_number(*cursor)).then(|| cursor.number())??;
    let next = cursor.peek()?;
    let starts_a_model = matches!(next.kind, TokenKind::Word(_) | TokenKind::SpelledOut);
    (starts_a_model && !next.touches_previous).then_some(count)
}

fn check_dice(groups: &[Group], latest: &Quote) -> Result<(), Refusal> {
    let total = |of: fn(Fighter) -> u8| -> u32 {
        // No edition changes the number of dice.
        let each = |group: &Group| of(Fighter::new(&group.profile, Edition::Of2024));
        groups.iter().map(|group| group.count * u32::from(each(group))).sum()
    };
    let totals =
        [(total(|model| model.dice), "duel dice"), (total(|model| model.strikes), "strikes")];
    match totals.into_iter().find(|(total, _)| *total > MOST_DICE.into()) {
        Some((total, what)) => Err(latest
            .refuse(format!("brings this side to {total} {what}, and the limit is {MOST_DICE}"))),
        None => Ok(()),
    }
}
