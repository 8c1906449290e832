//! Where one model ends and the next begins, when no `+` or `;` says so.

use super::draft::{Draft, JOIN_MODELS};
use super::item::{self, joiner};
use super::words::{VOCABULARY, Word};
use super::{label, row};
use crate::games::middle_earth::rules::{Item, Rule, Stat};
use crate::notation::{Cursor, Refusal};

/// Steps over `with`, `w/`, `plus`, or an `on` that starts no roll.
pub fn link(cursor: &mut Cursor) -> bool {
    let link = cursor.attempt(|cursor| {
        let is_item = item::read(&mut cursor.ahead()).is_ok();
        let is_on = cursor.ahead().phrase(&VOCABULARY) == Some(Word::On);
        let is_link = !is_item && (cursor.filler() || cursor.plus());
        (is_link && !cursor.is_done() && !(is_on && cursor.is_at_number())).then_some(())
    });
    link.is_some()
}

/// Steps over the `and` of `banner and lance`, which joins no models.
pub fn and_between_rules(cursor: &mut Cursor) -> bool {
    let and = cursor.attempt(|cursor| {
        cursor.eat_if(|token| token.is_word("and")).then_some(())?;
        let is_rule = match cursor.ahead().phrase(&VOCABULARY)? {
            Word::Rule(rule) => !matches!(rule, Rule::Spear | Rule::Pike),
            word => matches!(word, Word::Other(_) | Word::Shield),
        };
        let is_model =
            label::read(&mut cursor.ahead()).is_some() || Search::default().finds_a_model(*cursor);
        (is_rule && !is_model).then_some(())
    });
    and.is_some()
}

/// Whether the new line, the linking word or the `, 2x` that comes next ends the model in `draft`.
pub fn ends_model(mut cursor: Cursor, draft: &Draft, header: &[Stat]) -> Result<bool, Refusal> {
    let (word, is_with) = (cursor.quote_next(), cursor.ahead().filler());
    let mut past_comma = cursor;
    if draft.has_fight()
        && past_comma.eat(',')
        && past_comma.count_before().is_some()
        && Search::default().finds_a_model(past_comma)
    {
        return Ok(true);
    }
    let is_new_line = cursor.is_at_new_line() && cursor.eat(',');
    if draft.is_blank() || !(is_new_line || link(&mut cursor)) {
        return Ok(false);
    }
    let is_heading = cursor.ahead().phrase(&VOCABULARY) == Some(Word::Heading);
    if cursor.ahead().count_before().is_some()
        || (!is_heading && label::read(&mut cursor.ahead()).is_some())
    {
        return Ok(true);
    }
    let is_only_named = draft.has_fight() && !draft.has_typed(Stat::Fight);
    // A name with a header under it is the title of a pasted profile.
    if !draft.has_fight() || (is_only_named && row::header(&mut cursor.ahead()).is_some()) {
        return Ok(false);
    }
    let is_title = label::without_colon(&mut cursor.ahead()).is_ok_and(|label| label.is_some());
    let search = Search {
        header,
        stops_at_new_line: !is_title,
        has_fight_and_wounds: draft.has_typed(Stat::Fight) && draft.has_typed(Stat::Wounds),
        ..Search::default()
    };
    let is_model = search.finds_a_model(cursor);
    if is_model && is_with && is_only_named && !is_title && !cursor.is_at_name(&VOCABULARY) {
        let refusal = word.refuse("could change the saved model's Fight, or add another model");
        return Err(refusal.fix(format!("Take it out to change the model. {JOIN_MODELS}")));
    }
    Ok(is_model)
}

/// Whether a Fight value is typed before this model ends.
pub fn fight_follows(cursor: Cursor, header: &[Stat]) -> bool {
    Search { header, ignores_names: true, ..Search::default() }.finds_a_model(cursor)
}

/// A look ahead for a Fight value, or a saved name that brings one.
#[derive(Default)]
struct Search<'a> {
    header: &'a [Stat],
    stops_at_new_line: bool,
    ignores_names: bool,
    /// If so, the `F1` of `M2 W1 F1` is Fate.
    has_fight_and_wounds: bool,
}

impl Search<'_> {
    fn finds_a_model(&self, mut cursor: Cursor) -> bool {
        let is_fight = |item: &Item| matches!(item, Item::Stat(Stat::Fight, _));
        while !(cursor.is_done()
            || joiner(&mut cursor.ahead())
            || (self.stops_at_new_line && cursor.is_at_new_line()))
        {
            let is_found = if !self.ignores_names && cursor.is_at_name(&VOCABULARY) {
                true
            } else if self.has_fight_and_wounds
                && cursor.attempt(item::might_will_fate_by_letter).is_some()
            {
                false
            } else if let Some(header) = row::header(&mut cursor) {
                header.contains(&Stat::Fight)
            } else if let Some(row) = row::read(&mut cursor, self.header) {
                row.map_or(true, |items| items.iter().any(is_fight))
            } else if let Some(stat) = cursor.stat(&VOCABULARY, Word::stat) {
                stat.meaning == Stat::Fight
            } else {
                if cursor.phrase(&VOCABULARY).is_none() {
                    cursor.advance(1);
                }
                false
            };
            if is_found {
                return true;
            }
        }
        false
    }
}
