//! Where one model ends and the next begins, when no `+` or `;` says so.

use super::draft::{Draft, JOIN_MODELS};
use super::marks::{is_at_support, joiner};
use super::words::{VOCABULARY, Word, word};
use super::{item, label, modifier, roll, row, stat, wargear};
use crate::games::middle_earth::rules::{Item, Role, Stat};
use crate::notation::{Cursor, Refusal};

/// Steps over `with`, `w/`, `plus`, or an `on` that starts no roll.
pub fn link(cursor: &mut Cursor, role: Role) -> bool {
    let link = cursor.attempt(|cursor| {
        let mut before = *cursor;
        let is_on = cursor.ahead().phrase(&VOCABULARY) == Some(Word::On);
        let is_link = (cursor.filler() || cursor.plus()) && item::read(&mut before, role).is_err();
        (is_link && !cursor.is_done() && !(is_on && cursor.is_at_number())).then_some(())
    });
    link.is_some()
}

/// Steps over the `and` of `banner and lance`, which joins no models.
pub fn and_between_rules(cursor: &mut Cursor, role: Role) -> bool {
    let and = cursor.attempt(|cursor| {
        cursor.eat_if(|token| token.is_word("and")).then_some(())?;
        let is_rule = match word(&mut cursor.ahead())? {
            Word::Rule(rule) => !rule.supports(),
            word => matches!(word, Word::Other(_) | Word::InTheWay | Word::Rolled | Word::No),
        };
        let is_model =
            label::read(&mut cursor.ahead()).is_some() || Search::new(role).finds_a_model(*cursor);
        (is_rule && !is_model).then_some(())
    });
    and.is_some()
}

/// Whether the new line, the linking word or the `, 2x` that comes next ends the model in `draft`.
pub fn ends_model(mut cursor: Cursor, draft: &Draft, header: &[Stat]) -> Result<bool, Refusal> {
    let role = draft.role;
    let (word, is_with) = (cursor.quote_next(), cursor.ahead().filler());
    let mut past_comma = cursor;
    if draft.is_a_model()
        && past_comma.eat(',')
        && past_comma.count_before().is_some()
        && Search::new(role).finds_a_model(past_comma)
    {
        return Ok(true);
    }
    let is_new_line = cursor.is_at_new_line() && cursor.eat(',');
    if draft.is_blank() || !(is_new_line || link(&mut cursor, role)) {
        return Ok(false);
    }
    let is_heading =
        matches!(cursor.ahead().phrase(&VOCABULARY), Some(Word::Heading | Word::List { .. }));
    if cursor.ahead().count_before().is_some()
        || (!is_new_line && draft.is_a_model() && is_at_more_supports(cursor))
        || (!is_heading && label::read(&mut cursor.ahead()).is_some())
    {
        return Ok(true);
    }
    let is_only_named = draft.is_a_model() && !draft.has_typed(role.row().leading_stat);
    // A name with a header under it is the title of a pasted profile.
    let is_list = matches!(cursor.ahead().phrase(&VOCABULARY), Some(Word::List { .. }));
    if !draft.is_a_model()
        || is_list
        || (is_only_named && row::header(&mut cursor.ahead()).is_some())
    {
        return Ok(false);
    }
    let is_title =
        label::without_colon(&mut cursor.ahead(), role).is_ok_and(|label| label.is_some());
    let search = Search {
        header,
        stops_at_new_line: !is_title,
        has_fight_and_wounds: draft.has_typed(Stat::Fight) && draft.has_typed(Stat::Wounds),
        ..Search::new(role)
    };
    let is_model = search.finds_a_model(cursor);
    if is_model && is_with && is_only_named && !is_title && !cursor.is_at_name(&VOCABULARY) {
        let stat = role.row().leading_stat.row().name;
        let problem = format!("could change the saved model's {stat}, or add another model");
        let fix = format!("Take it out to change the model. {JOIN_MODELS}");
        return Err(word.refuse(problem).fix(fix));
    }
    Ok(is_model)
}

/// The `spear support` or `2 pikes` after a `with`. A lone `spear` there is the model's own.
fn is_at_more_supports(mut cursor: Cursor) -> bool {
    let has_count = cursor.number().is_some();
    let mut words = cursor.rest().iter().take(2).filter_map(|token| token.spelling());
    is_at_support(cursor) && (has_count || words.any(|word| word.starts_with("support")))
}

/// Whether a model's stats are typed before it ends.
pub fn stats_follow(cursor: Cursor, header: &[Stat], role: Role) -> bool {
    let search = |role| Search { header, ignores_names: true, ..Search::new(role) };
    [role, Role::Fighter].into_iter().any(|role| search(role).finds_a_model(cursor))
}

/// Whether a label is followed by the Strength or Defence of a question with no Fight in it.
pub fn strikes_follow(mut cursor: Cursor, role: Role) -> bool {
    let is_label = label::without_colon(&mut cursor, role).is_ok_and(|label| label.is_some());
    let stat = cursor.stat(&VOCABULARY, Word::stat).map(|stat| stat.meaning);
    role == Role::Fighter && is_label && matches!(stat, Some(Stat::Strength | Stat::Defence))
}

/// A look ahead for the role's leading stat, such as Fight, or a saved name that brings one.
struct Search<'a> {
    role: Role,
    header: &'a [Stat],
    stops_at_new_line: bool,
    ignores_names: bool,
    /// If so, the `F1` of `M2 W1 F1` is Fate.
    has_fight_and_wounds: bool,
}

impl Search<'_> {
    fn new(role: Role) -> Self {
        let (stops_at_new_line, ignores_names, has_fight_and_wounds) = Default::default();
        Self { role, header: &[], stops_at_new_line, ignores_names, has_fight_and_wounds }
    }

    fn finds_a_model(&self, mut cursor: Cursor) -> bool {
        let leading = self.role.row().leading_stat;
        let leads = |item: &Item| item.is_stat(leading);
        while !(cursor.is_done()
            || joiner(&mut cursor.ahead())
            || (self.stops_at_new_line && cursor.is_at_new_line()))
        {
            let is_found = if !self.ignores_names && cursor.is_at_name(&VOCABULARY) {
                true
            } else if self.skips_numbers(&mut cursor) {
                false
            } else if let Some(header) = row::header(&mut cursor) {
                header.contains(&leading)
            } else if let Some(row) = row::read(&mut cursor, self.header) {
                row.map_or(true, |items| items.iter().any(leads))
            } else if let Some(stat) = cursor.stat(&VOCABULARY, Word::stat) {
                stat.meaning == leading || (stat.meaning, leading) == (Stat::Will, Stat::Dice)
            } else if roll::unnamed(&mut cursor, self.role).is_some() {
                true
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

    /// Steps over what might be mistaken for the stat or for a row, such as `+1 Fight`.
    fn skips_numbers(&self, cursor: &mut Cursor) -> bool {
        (self.has_fight_and_wounds && cursor.attempt(stat::might_will_fate_by_letter).is_some())
            || modifier::read(cursor, self.role).is_some()
            || wargear::bracketed(cursor).is_some()
            || roll::rolled(cursor).is_some()
            || (cursor.eat_phrase(&VOCABULARY, Word::InTheWay) && roll::in_the_way(cursor).is_ok())
    }
}
