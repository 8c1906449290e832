//! Finds the `?` or the `(a or b)` in a question.
//!
//! Both work on tokens: a calculator is handed a line with a number or one alternative in place.
//! The tokens keep their spans, so its refusals still point at what was typed. Where it must treat
//! a tried number unlike a typed one, it asks `Number::is_searched_for`.

use std::ops::Range;

use super::Calculator;
use crate::notation::{
    Input, Line, Parameter, ParameterKind, Quote, Refusal, Span, Token, TokenKind,
};

pub(super) const TARGET: Parameter = Parameter::new(
    ParameterKind::Percent,
    "With a ? in a line: the chance to reach, in percent (default 50)",
)
.named("target");

const LONGEST_LINE_IN_A_TITLE: usize = 36;
const MOST_ALTERNATIVES: usize = 6;

pub(super) enum Decision<'a> {
    Unknown(Gap<'a>),
    Alternatives(Choice<'a>),
}

/// A run of tokens that something else is to stand in for.
pub(super) struct Gap<'a> {
    line: Line<'a>,
    tokens: Range<usize>,
}

pub(super) struct Choice<'a> {
    pub gap: Gap<'a>,
    pub alternatives: Vec<Alternative>,
}

pub(super) struct Alternative {
    pub label: String,
    pub tokens: Vec<Token>,
}

impl<'a> Gap<'a> {
    pub fn side(&self) -> &'static Parameter {
        self.line.parameter()
    }

    pub fn quote(&self) -> Quote {
        quote(&self.line, self.tokens.clone())
    }

    pub fn fill(&self, input: &Input<'a>, filling: &[Token]) -> Input<'a> {
        let mut tokens = self.line.tokens().to_vec();
        let touches_previous = tokens[self.tokens.start].touches_previous;
        tokens.splice(self.tokens.clone(), filling.iter().cloned());
        if let Some(first) = tokens.get_mut(self.tokens.start) {
            first.touches_previous =
                touches_previous && (first.touches_previous || !filling.is_empty());
        }
        input.with_line(self.line.with_tokens(tokens))
    }

    pub fn fill_with_number(&self, input: &Input<'a>, number: u32) -> Input<'a> {
        let token = Token {
            kind: TokenKind::Number(number),
            ..self.line.tokens()[self.tokens.start].clone()
        };
        self.fill(input, &[token])
    }

    /// The line with `number` in the gap, such as "27 destroyers", if that is short enough for a title.
    pub fn line_with(&self, number: &str) -> Option<String> {
        let line = in_brief(&self.line, 0..self.line.tokens().len());
        (line.chars().count() <= LONGEST_LINE_IN_A_TITLE)
            .then(|| line.replacen(['?', '？'], number, 1))
    }

    pub fn filled(&self, number: u32) -> String {
        self.line_with(&number.to_string()).unwrap_or_else(|| format!("{number} for the ?"))
    }
}

impl<'a> Decision<'a> {
    pub fn find<C: Calculator>(input: &Input<'a>) -> Result<Option<Self>, Refusal> {
        let mut found = Vec::new();
        let scanned = input.lines().try_for_each(|line| scan(line, &mut found));
        let fault = match (scanned, found.get(1)) {
            (_, Some(second)) => second
                .gap()
                .quote()
                .refuse("is a second thing to decide")
                .fix("A question can hold one `?` or one `(a or b)`."),
            (Err(fault), None) => fault,
            (Ok(()), None) => return Ok(found.pop()),
        };
        let gaps = found.iter().map(|decision| decision.gap().quote().refuse("is to be decided"));
        let first_gap_or_fault = gaps
            .chain([fault.clone()])
            .filter_map(|refusal| place::<C>(&refusal, |span| span.start))
            .min();
        let is_further_left = |typo: &Refusal| {
            place::<C>(typo, |span| span.end).is_some_and(|end| Some(end) <= first_gap_or_fault)
        };
        Err(C::read(&with_ones(input)).err().filter(is_further_left).unwrap_or(fault))
    }

    pub fn gap(&self) -> &Gap<'a> {
        match self {
            Self::Unknown(gap) | Self::Alternatives(Choice { gap, .. }) => gap,
        }
    }
}

/// Orders faults from left to right: by option, and then by one edge of their span.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
struct Place {
    option: usize,
    byte: usize,
}

fn place<C: Calculator>(fault: &Refusal, edge: fn(Span) -> usize) -> Option<Place> {
    let option = C::PARAMETERS.iter().position(|known| Some(known.name) == fault.option())?;
    Some(Place { option, byte: edge(fault.span()?) })
}

/// With 1 for every `?`, so that the calculator can look for an ordinary typing mistake.
fn with_ones<'a>(input: &Input<'a>) -> Input<'a> {
    input.lines().fold(input.clone(), |input, line| {
        let mut tokens = line.tokens().to_vec();
        tokens
            .iter_mut()
            .filter(|token| token.is_symbol('?'))
            .for_each(|token| token.kind = TokenKind::Number(1));
        input.with_line(line.with_tokens(tokens))
    })
}

fn quote(line: &Line, tokens: Range<usize>) -> Quote {
    let tokens = &line.tokens()[tokens];
    line.quote(Span { start: tokens[0].span.start, end: tokens[tokens.len() - 1].span.end })
}

/// The typed text, with each `{name = line}` as its name alone.
fn in_brief(line: &Line, tokens: Range<usize>) -> String {
    let spelled_out =
        line.tokens()[tokens.clone()].iter().filter(|token| token.kind == TokenKind::SpelledOut);
    spelled_out.map(|token| line.quote(token.span).text()).fold(
        quote(line, tokens.clone()).text(),
        |text, whole| {
            let name: String = whole.chars().skip(1).take_while(|letter| *letter != '=').collect();
            text.replacen(&whole, name.trim(), 1)
        },
    )
}

/// A round bracket that is still open, and each `or` directly inside it.
struct Bracket {
    opens: usize,
    ors: Vec<usize>,
}

/// Brackets with no `or` are left for the game, since names and labels have them.
fn scan<'a>(line: &Line<'a>, found: &mut Vec<Decision<'a>>) -> Result<(), Refusal> {
    let mut open: Vec<Bracket> = Vec::new();
    let mut in_list = false;
    for (index, token) in line.tokens().iter().enumerate() {
        match token.kind {
            TokenKind::Symbol(bracket @ ('[' | ']')) => in_list = bracket == '[',
            _ if in_list => {}
            TokenKind::Symbol('?') => {
                found.push(Decision::Unknown(Gap { line: line.clone(), tokens: index..index + 1 }))
            }
            TokenKind::Symbol('(') => open.push(Bracket { opens: index, ors: Vec::new() }),
            TokenKind::Symbol(')') => {
                let bracket = open.pop().ok_or_else(|| {
                    unbalanced(line, index, "closes a bracket that was never opened")
                })?;
                if !bracket.ors.is_empty() {
                    found.push(Decision::Alternatives(choice(line, &bracket, index)?));
                }
            }
            _ if token.is_word("or") => {
                open.last_mut().into_iter().for_each(|bracket| bracket.ors.push(index))
            }
            _ => {}
        }
    }
    open.first().map_or(Ok(()), |bracket| {
        Err(unbalanced(line, bracket.opens, "opens a bracket that is never closed"))
    })
}

fn unbalanced(line: &Line, index: usize, fault: &str) -> Refusal {
    quote(line, index..index + 1).refuse(fault).fix("Write alternatives as `(a or b)`.")
}

fn choice<'a>(line: &Line<'a>, bracket: &Bracket, closes: usize) -> Result<Choice<'a>, Refusal> {
    let gap = Gap { line: line.clone(), tokens: bracket.opens..closes + 1 };
    let count = bracket.ors.len() + 1;
    if count > MOST_ALTERNATIVES {
        let problem = format!("holds {count} alternatives, and the limit is {MOST_ALTERNATIVES}");
        return Err(gap.quote().refuse(problem));
    }
    let edges: Vec<usize> =
        [bracket.opens].into_iter().chain(bracket.ors.iter().copied()).chain([closes]).collect();
    let alternatives = edges.windows(2).map(|edges| {
        let mut inside = edges[0] + 1..edges[1];
        while !inside.is_empty() && line.tokens()[inside.end - 1].is_symbol(',') {
            inside.end -= 1;
        }
        let tokens = match &line.tokens()[inside.clone()] {
            [] => {
                let refusal = gap.quote().refuse("has an empty alternative");
                return Err(refusal.fix("Write `nothing` for that one."));
            }
            [only] if only.is_word("nothing") || only.is_word("none") => Vec::new(),
            tokens => tokens.to_vec(),
        };
        Ok(Alternative { label: in_brief(line, inside), tokens })
    });
    Ok(Choice { alternatives: alternatives.collect::<Result<_, _>>()?, gap })
}
