//! `odds`: finds the command that a whole question in one box is meant for.

use super::{Command, CommandKind, Context};
use crate::games;
use crate::notation::{
    Input, Line, Name, Names, Parameter, Refusal, Request, line, one_of, quoted,
};
use crate::question::{AnyCalculator, Claim, Game, LONGEST_CANONICAL_FORM};

pub(crate) const QUESTION: Parameter =
    line("Such as: 6 inf 2 art vs 8 inf, or F5 A2 v F4 A3, or 6+ 7+ 8+, or Major Q9", Vec::new)
        .named("question")
        .required();

const VERSUS: [&str; 4] = ["v", "vs", "versus", "against"];
const OPENINGS: [&str; 7] = [
    "what are the odds of",
    "what are the odds for",
    "odds of",
    "odds for",
    "odds on",
    "odds question",
    "odds",
];
const EXAMPLES: &str = "Try `6 inf 2 art vs 8 inf`, `F5 A2 v F4 A3`, `6+ 7+ 8+` or `Major Q9`.";

/// One way to take the text as a question.
struct Candidate<'a> {
    command: &'a Command,
    game: &'static Game,
    calculator: &'static dyn AnyCalculator,
    request: Request,
    claim: Claim,
}

/// A candidate, and how it is read or else why it is refused.
struct Tried<'a> {
    candidate: Candidate<'a>,
    reading: Result<Reading, Refusal>,
}

/// The likeliest is last: `3 infantry` is a stack before it is the Skordyre Infantry.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reading {
    ByPartsOfNames,
    Plain,
    ByName,
}

pub(super) fn find(
    context: &Context,
    request: &Request,
    commands: &[Command],
) -> Result<Request, Refusal> {
    // With room for the backticks round a pasted canonical form.
    let input = Input::new(request, &[&QUESTION], Names::none(), LONGEST_CANONICAL_FORM + 10);
    let text = input.line(&QUESTION)?.text().trim().trim_matches('`').trim();
    let (command, rest) = opening(text, commands);
    let pasted = text.parse::<Request>().ok().filter(|_| command.is_some());
    let commands = match (pasted, command) {
        (Some(pasted), Some(command)) if pasted.command() == command.name => return Ok(pasted),
        (_, Some(command)) => std::slice::from_ref(command),
        (_, None) => commands,
    };
    // A question mark that touches the last word is likelier to end a sentence than to be a number.
    match rest.strip_suffix(['?', '？']).filter(|rest| !rest.ends_with(char::is_whitespace)) {
        Some(sentence) => choose(context, sentence, commands)
            .or_else(|refusal| choose(context, rest, commands).map_err(|_| refusal)),
        None => choose(context, rest, commands),
    }
}

/// The command that the text names, if it does, and the text after that or after "odds of".
fn opening<'a, 'b>(text: &'a str, commands: &'b [Command]) -> (Option<&'b Command>, &'a str) {
    let line = Line::alone(text);
    let mut cursor = line.cursor();
    let has_slash = cursor.eat('/');
    if OPENINGS.iter().any(|words| cursor.eat_spelling(words)) {
        cursor.eat(':');
        return (None, &text[cursor.offset()..]);
    }
    let named = commands.iter().find(|command| cursor.eat_if(|token| token.is_word(command.name)));
    // `Battle Copter` is a card.
    let is_a_name = |name: &Name| name.key().at_start_of(line.tokens()).is_some();
    if named.is_some()
        && games::ALL.iter().flat_map(|game| (game.built_in_names)()).any(is_a_name)
        && !has_slash
    {
        return (None, text);
    }
    // TripleA writes `Battle in Karelia`, and `duel -1` is a modifier.
    let is_notation = cursor.is_done()
        || cursor.is_at('-')
        || cursor.is_at('+')
        || cursor.ahead().eat_spelling("in");
    match named.filter(|command| {
        has_slash || (!is_notation && matches!(command.kind, CommandKind::Question(..)))
    }) {
        Some(command) => {
            cursor.eat(':');
            (Some(command), &text[cursor.offset()..])
        }
        None => (None, text),
    }
}

fn choose(context: &Context, text: &str, commands: &[Command]) -> Result<Request, Refusal> {
    let line = Line::alone(text);
    let mut candidates: Vec<_> =
        commands.iter().flat_map(|command| candidates(command, &line)).collect();
    let is_named = commands.len() == 1;
    candidates.retain(|it| is_named || it.claim != Claim::OnlyIfNamed);
    if candidates.iter().any(|it| it.claim == Claim::Certain) {
        candidates.retain(|it| it.claim > Claim::Possible);
    }
    let tried = candidates.into_iter().map(|candidate| {
        let read = context
            .read(candidate.command, &candidate.request, |input| candidate.calculator.check(input));
        let reading = read.map(|read| match &read.value[..] {
            [] => Reading::Plain,
            names if names.iter().all(|name| name.is_part) => Reading::ByPartsOfNames,
            _ => Reading::ByName,
        });
        Tried { reading, candidate }
    });
    let (mut read, refused): (Vec<_>, Vec<_>) = tried.partition(|tried| tried.reading.is_ok());
    // A name that could not be read would have come before every other reading.
    let mut refusals = refused.iter().filter_map(|tried| tried.reading.as_ref().err());
    if let Some(unread) = refusals.find(|refusal| refusal.store_failure().is_some()) {
        return Err(unread.clone());
    }
    let likeliest = read.iter().filter_map(|tried| tried.reading.clone().ok()).max();
    read.retain(|tried| tried.reading.clone().ok() == likeliest);
    let is_last_resort = |tried: &Tried| tried.candidate.claim == Claim::LastResort;
    let others = read.iter().filter(|tried| !is_last_resort(tried)).count();
    if others < read.len() {
        read.retain(|tried| is_last_resort(tried) != (others == 1));
    }
    match &read[..] {
        [] => Err(placed(likeliest_refusal(text, &refused), &line)),
        [only] => Ok(only.candidate.request.clone()),
        several => {
            let readings = several.iter().map(|tried| quoted(&tried.candidate.request.to_string()));
            Err(Refusal::new(format!("This could be {}.", one_of(readings)))
                .about(&QUESTION)
                .fix("Which do you mean? Paste that one."))
        }
    }
}

fn candidates<'a>(command: &'a Command, text: &Line) -> Vec<Candidate<'a>> {
    let CommandKind::Question(game, calculator) = command.kind else { return Vec::new() };
    let mut lines = command.parameters.iter().filter(|parameter| parameter.is_line());
    let (Some(first), second) = (lines.next(), lines.next()) else { return Vec::new() };
    let (about, mut requests) = (calculator.about(), Vec::new());
    if let Some(second) = second {
        let pasted = (about.second_side)(text).map(|start| text.text().split_at(start));
        let splits = splits(text);
        for (left, right) in splits.iter().copied().chain(pasted.filter(|_| splits.is_empty())) {
            let request = |one: &str, other: &str| {
                Request::new(command.name)
                    .with(first.name, one.trim())
                    .with(second.name, other.trim())
            };
            requests.push(request(left, right));
            requests.extend(about.takes_either_order.then(|| request(right, left)));
        }
    }
    if requests.is_empty() || second.is_none_or(|second| !second.required) {
        requests.push(Request::new(command.name).with(first.name, text.text()));
    }
    requests.dedup();
    let each = requests.into_iter().map(|request| {
        let sides: Vec<_> = request.options().map(|(_, side)| Line::alone(side)).collect();
        let claim = match (about.recognises)(text, &sides) {
            Claim::Certain if sides.iter().any(|side| !splits(side).is_empty()) => Claim::Possible,
            claim => claim,
        };
        Candidate { command, game, calculator, request, claim }
    });
    each.collect()
}

/// The text on each side of each `vs`. There may be several, as in `Henry V vs Troll`.
fn splits<'a>(line: &'a Line) -> Vec<(&'a str, &'a str)> {
    const MOST_TRIED: usize = 4;
    let mut cursor = line.cursor();
    let mut found = Vec::new();
    while !cursor.is_done() && found.len() < MOST_TRIED {
        let start = cursor.offset();
        if cursor.eat_if(|token| VERSUS.iter().any(|word| token.is_word(word))) {
            let _ = cursor.eat('.') || cursor.eat(':');
            found.push((&line.text()[..start], &line.text()[cursor.offset()..]));
        } else {
            cursor.advance(1);
        }
    }
    found
}

impl Candidate<'_> {
    /// How much of the text suits this game: the words read before the fault, and the keywords anywhere.
    fn fit(&self, refusal: &Refusal) -> usize {
        let (mut fit, mut is_before_fault) = (usize::from(refusal.has_suggestion()), true);
        fit += 2 * usize::from(!refusal.offers().is_empty());
        for (option, text) in self.request.options() {
            let fault = refusal.span().filter(|_| refusal.option() == Some(option));
            let line = Line::alone(text);
            // Any game can read a number.
            for token in line.tokens().iter().filter(|token| !token.is_number()) {
                is_before_fault &= fault.is_none_or(|fault| token.span.start < fault.start);
                fit += usize::from(is_before_fault);
            }
            fit += self.game.keywords_in(&line);
        }
        fit
    }

    fn lacks_a_side(&self, refusal: &Refusal) -> bool {
        let at_fault = refusal.option().and_then(|name| self.command.parameter(name));
        at_fault.is_some_and(|side| side.required && self.request.get(side.name).is_none())
    }
}

/// An offer is put into the whole question, so the refusal of one side must point into that.
fn placed(refusal: Refusal, line: &Line) -> Refusal {
    let is_at_fault = |(left, right): &(&str, &str)| {
        refusal.is_about(right.trim()) && !refusal.is_about(left.trim())
    };
    match splits(line).into_iter().find(is_at_fault) {
        Some((_, right)) => {
            refusal.after(&line.text()[..line.text().len() - right.trim_start().len()])
        }
        None => refusal,
    }
}

/// The refusal of the game that the text is most like.
fn likeliest_refusal(text: &str, refused: &[Tried]) -> Refusal {
    let each =
        refused.iter().filter_map(|tried| Some((&tried.candidate, tried.reading.as_ref().err()?)));
    let is_one_game =
        refused.iter().all(|tried| tried.candidate.game.name == refused[0].candidate.game.name);
    let best = each.clone().rev().max_by_key(|(candidate, refusal)| candidate.fit(refusal));
    let best = best.filter(|(candidate, refusal)| is_one_game || candidate.fit(refusal) > 0);
    // A name that nothing knows is likeliest to be a profile's, since none of those is built in.
    let two_sided = each.clone().filter(|(candidate, _)| candidate.request.options().count() == 2);
    if let Some((unknown, own)) =
        two_sided.clone().find_map(|(_, it)| Some((it.unknown_name()?, it)))
    {
        let is_about_it = |other: &Refusal| {
            other.excerpt(0).is_some_and(|it| unknown.name.starts_with(&it.fault))
        };
        let knows_no_such_word = |game: &Game| {
            two_sided.clone().any(|(it, refusal)| {
                it.game.name == game.name && refusal.is_unknown_word() && !refusal.has_suggestion()
            })
        };
        match best {
            // In `Troll vs Aragorn`, which troll's card it could be is beside the point.
            Some((it, other)) if !other.offers().is_empty() && knows_no_such_word(it.game) => {
                return own.clone();
            }
            Some((_, other)) if !other.offers().is_empty() && is_about_it(other) => {
                return other.clone().of_unknown_name(unknown.clone());
            }
            Some((_, other)) if !other.is_unknown_word() => {}
            // A near miss is weak evidence, where nothing else suits its game.
            Some((it, other)) if it.fit(other) == 1 && !text.contains(char::is_numeric) => {
                return own.clone();
            }
            Some((_, other)) if other.has_suggestion() || !is_about_it(other) => {
                return other.clone().of_unknown_name(unknown.clone());
            }
            _ => return own.clone(),
        }
    }
    match best {
        Some((candidate, refusal)) if candidate.lacks_a_side(refusal) => {
            refusal.clone().fix("Separate the two sides with `vs`.")
        }
        Some((_, refusal)) => refusal.clone(),
        None => Refusal::new(format!("{} is not a question in any of the games.", quoted(text)))
            .about(&QUESTION)
            .fix(EXAMPLES),
    }
}
