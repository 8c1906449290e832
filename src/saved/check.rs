//! What may be saved.

use unicode_normalization::UnicodeNormalization;

use super::options::{LINE, NAME};
use crate::games;
use crate::notation::{
    Input, Line, Name, NameKey, Names, Refusal, Source, Token, nearest, quoted, tidy,
};
use crate::question::Game;
use crate::store::SavedLine;

/// In one scope.
pub(super) const MOST_LINES: usize = 1000;
const LONGEST_NAME: usize = 60;
/// A line grows when it is resolved. At this length a full scope's export is still small enough
/// to import.
const LONGEST_STORED_LINE: usize = 900;

pub(super) fn game(typed: &str) -> Result<&'static Game, Refusal> {
    let key = NameKey::new(typed);
    games::ALL.into_iter().find(|game| game.name == key.as_str()).ok_or_else(|| {
        let names = || games::ALL.iter().map(|game| game.name);
        let all = names().map(quoted).collect::<Vec<_>>().join(", ");
        let problem = match key.as_str() {
            "" => "It names no game.".to_owned(),
            _ => format!("{} is not a game.", quoted(typed)),
        };
        Refusal::new(problem).suggest(nearest(typed, names()), format!("The games are {all}."))
    })
}

/// The name made safe to show, and the line with all of `names` resolved.
pub(super) fn entry(
    game: &Game,
    name: &str,
    line: &str,
    names: &Names,
) -> Result<SavedLine, Refusal> {
    let name: String = tidy(name).nfc().collect();
    check_name(game, &name).map_err(|refusal| refusal.about(&NAME))?;
    let line = resolve(game, line, names).map_err(|refusal| refusal.about(&LINE))?;
    check_name_is_found(game, &name, &line).map_err(|refusal| refusal.about(&NAME))?;
    Ok(SavedLine { game: game.name.to_owned(), name, line })
}

fn check_name(game: &Game, name: &str) -> Result<(), Refusal> {
    let length = name.chars().count();
    if length == 0 {
        return Err(Refusal::new("The name is empty."));
    } else if length > LONGEST_NAME {
        let problem =
            format!("The name is {length} characters long, and the limit is {LONGEST_NAME}.");
        return Err(Refusal::new(problem));
    }
    let line = Line::alone(name);
    let key = NameKey::new(name);
    let fault = if let Some(mark) = name.chars().find(|mark| "{}=?｛｝＝？".contains(*mark)) {
        format!("holds `{mark}`, which has a meaning of its own in a question")
    } else if key.as_str().is_empty() {
        "has no letter in it".to_owned()
    } else if !is_balanced(line.tokens()) {
        "has a bracket with no partner".to_owned()
    } else if line.tokens().iter().any(|token| token.is_word("or")) {
        // Any word of a name can stand for the whole of it.
        "would hide `or`, which divides alternatives".to_owned()
    } else if ["nothing", "none"].contains(&key.as_str()) || game.is_reserved(line.tokens()) {
        format!("already means something in `{}`, and a saved line would hide that", game.name)
    } else {
        return Ok(());
    };
    Err(Refusal::new(format!("{} {fault}.", quoted(name))).fix("Choose another name."))
}

fn is_balanced(tokens: &[Token]) -> bool {
    [('(', ')'), ('[', ']')].into_iter().all(|(opens, closes)| {
        let depth = tokens.iter().try_fold(0_usize, |depth, token| {
            (depth + usize::from(token.is_symbol(opens)))
                .checked_sub(usize::from(token.is_symbol(closes)))
        });
        depth == Some(0)
    })
}

/// Only the game's parser can say whether a name is read as one, so it is tried.
fn check_name_is_found(game: &Game, name: &str, line: &str) -> Result<(), Refusal> {
    let names = Names::new([Name::new(name, line, Source::Mine)]);
    let typed = Line::new(&LINE, name, &names);
    let is_whole = |spelled: &str| NameKey::new(spelled).as_str() == NameKey::new(name).as_str();
    if (game.resolve)(&typed).is_ok()
        && typed.mentions().iter().any(|mention| is_whole(&mention.quote.text()))
    {
        return Ok(());
    }
    let problem = format!("{} would not be read as one name in `{}`.", quoted(name), game.name);
    Err(Refusal::new(problem).fix("Start it with a word, and end it with a letter or a digit."))
}

fn resolve(game: &Game, text: &str, names: &Names) -> Result<String, Refusal> {
    let length = text.chars().count();
    // An exported line is kept as it is, whatever its length and whatever else has been saved.
    if length <= LONGEST_STORED_LINE
        && (game.resolve)(&Line::alone(text)).is_ok_and(|same| same == text)
    {
        return Ok(text.to_owned());
    }
    if length > Input::LONGEST_TYPED_LINE {
        let limit = Input::LONGEST_TYPED_LINE;
        let problem = format!("The line is {length} characters long, and the limit is {limit}.");
        return Err(Refusal::new(problem));
    }
    let line = Line::new(&LINE, text, names);
    if line.tokens().is_empty() {
        return Err(Refusal::new("The line is empty."));
    }
    let resolved = (game.resolve)(&line).map_err(|refusal| explain_decision(&line, refusal))?;
    match resolved.chars().count() {
        ..=LONGEST_STORED_LINE => Ok(resolved),
        length => Err(Refusal::new(format!(
            "Written out in full the line is {length} characters long, and the limit is {LONGEST_STORED_LINE}."
        ))),
    }
}

/// A game knows nothing of `?` or alternatives, so it would call them unknown words.
fn explain_decision(line: &Line, refusal: Refusal) -> Refusal {
    let is_decision = |token: &&Token| token.is_symbol('?') || token.is_word("or");
    line.tokens().iter().find(is_decision).map_or(refusal, |token| {
        line.quote(token.span)
            .refuse("cannot be saved")
            .fix("Save one plain line, and put the `?` or `(a or b)` in the question.")
    })
}
