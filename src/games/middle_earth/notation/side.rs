//! Divides a line into models, and reads each.

use super::draft::{self, Draft, JOIN_MODELS};
use super::item::{self, Edit};
use super::marks::joiner;
use super::words::{VOCABULARY, Word, word};
use super::{breaks, label, listed, mount, row, stat, wargear, write};
use crate::games::middle_earth::rules::{
    Edition, Effect, Fighter, Group, Item, MOST_DICE, Role, Rule, Situation, Stat, form_ranks,
    present,
};
use crate::notation::{Cursor, Line, Mention, Number, Refusal, TokenKind, Vocabulary};

/// At least one model, without what its names brought for other roles.
pub fn read(line: &Line, role: Role) -> Result<Vec<Group>, Refusal> {
    let mut groups = read_models(line, role)?;
    if present(&groups).next().is_none() {
        let refusal = line.quote_all().refuse("leaves this side with no models");
        return Err(refusal.fix("A side needs one."));
    }
    for group in &mut groups {
        // A shield is in the Defence, and matters further only if two hands may yet be used.
        let may_drop_shield =
            group.profile.shield_counts() && group.profile.has(Effect::HandAndAHalf);
        group.drop_brought(|item| {
            let has = |effect| item.has(effect);
            !item.serves(role)
                || (has(Effect::Shield) && !(may_drop_shield && role == Role::Fighter))
                || (has(Effect::StrikesOnly) && role == Role::Shooter)
        });
    }
    Ok(groups)
}

/// A side that can fight, with each model's place settled.
pub fn read_fighters(line: &Line) -> Result<Vec<Group>, Refusal> {
    let groups = form_ranks(read(line, Role::Fighter)?);
    check_dice(&groups, line)?;
    if present(&groups).all(|group| group.profile.is_support()) {
        return Err(line
            .quote_all()
            .refuse("has only supports, and a spear or pike needs a model in front of it")
            .fix("Add that model, as in `F4 + F3 spear`."));
    }
    Ok(groups)
}

pub fn resolve(line: &Line) -> Result<String, Refusal> {
    let groups = read_models(line, Role::Saved)?;
    check_dice(&groups, line)?;
    Ok(write(&groups))
}

/// Any models, though they may not make a side on their own.
fn read_models(line: &Line, role: Role) -> Result<Vec<Group>, Refusal> {
    let mut cursor = line.cursor();
    let mut groups: Vec<Group> = Vec::new();
    let mut header = Vec::new();
    if role == Role::Target && !cursor.ahead().skip_saved_name() {
        cursor.eat_if(|token| token.is_word("at"));
    }
    loop {
        // In `shield and spear`, the spear is not meant as a second model.
        let may_be_wargear = cursor.peek().is_some_and(|next| next.is_word("and"));
        skip_to_model(&mut cursor, role, groups.is_empty());
        if cursor.is_done() && groups.is_empty() {
            let example = if role.may_fight() { ", as in `F4 S3 D5`" } else { "" };
            return Err(line
                .quote_all()
                .refuse("holds no model")
                .fix(format!("Type one{example}.")));
        } else if cursor.is_done() {
            return Ok(groups);
        }
        let (start, has_count) = (cursor.mark(), cursor.is_at_number());
        let mut draft = Draft::new(role, groups.iter().map(|group| group.count).sum());
        read_draft(&mut cursor, &mut draft, &mut header)?;
        let typed = cursor.quote_since(start);
        if let Some(before) = groups.last().filter(|_| has_count || !may_be_wargear) {
            draft.follow(before, &typed)?;
        }
        groups.extend(draft.finish(&typed)?);
    }
}

/// The `with` of `F4 with Orc: F3` joins two models, but that of `F4 + With Bow: F3` opens a label.
fn skip_to_model(cursor: &mut Cursor, role: Role, mut is_joined: bool) {
    loop {
        if joiner(cursor) {
            is_joined = true;
        } else if !(item_separator(cursor) || link(cursor, role, is_joined)) {
            return;
        }
    }
}

fn link(cursor: &mut Cursor, role: Role, may_open_a_label: bool) -> bool {
    !(may_open_a_label && label::read(&mut cursor.ahead()).is_some()) && breaks::link(cursor, role)
}

fn item_separator(cursor: &mut Cursor) -> bool {
    ",/&|()".chars().any(|mark| cursor.eat(mark)) || cursor.full_stop()
}

/// `header` is the last that was pasted on this side. It serves every row under it.
fn read_draft(
    cursor: &mut Cursor,
    draft: &mut Draft,
    header: &mut Vec<Stat>,
) -> Result<(), Refusal> {
    let role = draft.role;
    while !cursor.is_done() {
        if read_mount(cursor, draft)? {
            continue;
        } else if breaks::ends_model(*cursor, draft, header)? {
            break;
        } else if item_separator(cursor)
            || link(cursor, role, draft.is_blank() && !draft.has_label())
            || breaks::and_between_rules(cursor, role)
        {
            continue;
        } else if joiner(&mut cursor.ahead()) {
            break;
        }
        read_next(cursor, draft, header)?;
    }
    Ok(())
}

fn read_mount(cursor: &mut Cursor, draft: &mut Draft) -> Result<bool, Refusal> {
    let (start, mut after) = (cursor.mark(), *cursor);
    if !mount::opening(&mut after, draft) {
        return Ok(false);
    }
    let mount = match name(&mut after, &Draft::new(draft.role, 0), &[])? {
        Some(mention) => match &read_models(&mention.line(), Role::Saved)?[..] {
            [only] if only.count == 1 => Group { label: Some(mention.name), ..only.clone() },
            _ => return Err(mention.quote.refuse("is several models, and a rider has one mount")),
        },
        None => match mount::typed(&mut after, draft.role)? {
            Some(mount) if mount != Group::one() && !draft.role.may_fight() => {
                return Ok(false);
            }
            Some(mount) => mount,
            None => return label::unknown_profile(after, draft.role).map_or(Ok(false), Err),
        },
    };
    *cursor = after;
    draft.ride(&mount, &cursor.quote_since(start)).map(|()| true)
}

fn name(cursor: &mut Cursor, draft: &Draft, header: &[Stat]) -> Result<Option<Mention>, Refusal> {
    if cursor.is_at_part_of_saved_name(&VOCABULARY) {
        let mut ahead = *cursor;
        let is_word = word(&mut ahead).is_some();
        let name_is_longer =
            cursor.name_ahead(&VOCABULARY).len() + ahead.rest().len() > cursor.rest().len();
        let is_label =
            draft.may_take_a_label() && breaks::stats_follow(*cursor, header, draft.role);
        if (is_word && !name_is_longer) || (is_label && !is_word) {
            return Ok(None);
        }
    }
    cursor.name(&VOCABULARY)
}

/// With Uruk-hai saved, a model that opens with `Uruk-hai bow` is that model with that weapon.
fn name_and_weapon(cursor: &mut Cursor, draft: &mut Draft) -> Result<Option<Item>, Refusal> {
    let (mut after, mut named) = (*cursor, *cursor);
    let weapon = after.phrase(&VOCABULARY).and_then(Word::item);
    let weapon = weapon.filter(|item| item.rule().and_then(Rule::missile).is_some());
    if weapon.is_none() || !draft.is_blank() || !cursor.ahead().skip_saved_name() {
        return Ok(None);
    }
    let Some(mention) = named.name(&Vocabulary::<Word>::empty())? else { return Ok(None) };
    draft.set_name(&mention.name, read_models(&mention.line(), Role::Saved)?, &mention.quote)?;
    *cursor = after;
    Ok(weapon)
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
    if let Some(weapon) = name_and_weapon(cursor, draft)? {
        return draft.edit(Edit::Set(weapon), &cursor.quote_since(start));
    }
    if let Some(mention) = name(cursor, draft, header)? {
        let groups = read_models(&mention.line(), Role::Saved)?;
        return draft.set_name(&mention.name, groups, &mention.quote);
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
    let is_shooter = draft.role == Role::Shooter;
    if let Some(entry) =
        wargear::bracketed(cursor).or_else(|| is_shooter.then(|| listed::named_bow(cursor))?)
    {
        return draft.carry(entry, &cursor.quote_since(start));
    }
    if listed::under_heading(cursor, draft)? {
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
        && (breaks::stats_follow(*cursor, header, draft.role)
            || breaks::strikes_follow(*cursor, draft.role))
        && let Some(label) = label::without_colon(cursor, draft.role)?
    {
        return draft.set_label(label, &cursor.quote_since(start));
    }
    read_items(cursor, draft, header)
}

fn read_items(cursor: &mut Cursor, draft: &mut Draft, header: &[Stat]) -> Result<(), Refusal> {
    let (start, before, mut past_label) = (cursor.mark(), *cursor, *cursor);
    let has_fight_and_wounds = draft.has_typed(Stat::Fight) && draft.has_typed(Stat::Wounds);
    let set = |items: Vec<Item>| items.into_iter().map(Edit::Set).collect();
    let edits = if has_fight_and_wounds
        && let Some(numbers) = cursor.attempt(stat::might_will_fate_by_letter)
    {
        set(stat::as_might_will_fate(&numbers)?)
    } else if let Some(row) = row::read(cursor, header) {
        set(row?)
    } else {
        item::read(cursor, draft.role).map_err(|fault| match label::read(&mut past_label) {
            Some(_) => draft::misplaced_label(&past_label.quote_since(start)),
            None if draft.may_take_a_label() && !before.is_in_a_name() => {
                label::unknown_profile(before, draft.role).unwrap_or(fault)
            }
            None => fault,
        })?
    };
    let quote = cursor.quote_since(start);
    edits.into_iter().try_for_each(|edit| draft.edit(edit, &quote))
}

/// The `3` of `3 Orcs: F3`.
fn bare_count(cursor: &mut Cursor) -> Option<Number> {
    let count = (!stat::owns_number(*cursor)).then(|| cursor.number())??;
    let next = cursor.peek()?;
    let starts_a_model = matches!(next.kind, TokenKind::Word(_) | TokenKind::SpelledOut);
    (starts_a_model && !next.touches_previous).then_some(count)
}

fn check_dice(groups: &[Group], line: &Line) -> Result<(), Refusal> {
    const MOST_DICE_ARE_ROLLED: Situation = Situation {
        edition: Edition::Of2024,
        may_shield: true,
        faces_cavalry: false,
        faces_barrier: false,
    };
    let total = |of: fn(Fighter) -> u8| -> u32 {
        let each = |group: &Group| of(Fighter::new(&group.profile, MOST_DICE_ARE_ROLLED));
        groups.iter().map(|group| group.count * u32::from(each(group))).sum()
    };
    let totals =
        [(total(|model| model.dice), "duel dice"), (total(|model| model.strikes), "strikes")];
    match totals.into_iter().find(|(total, _)| *total > MOST_DICE.into()) {
        Some((total, what)) => Err(line
            .quote_all()
            .refuse(format!("brings this side to {total} {what}, and the limit is {MOST_DICE}"))),
        None => Ok(()),
    }
}
