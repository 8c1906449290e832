//! How well typed words fit one name.

use super::lexer::lex;
use super::spelling::stem;
use super::{Token, TokenKind};

/// A name with its case, accents and punctuation taken off.
#[derive(Debug, Clone, Default)]
pub(crate) struct NameKey {
    exact: Squashed,
    singular: Squashed,
    /// The separators that it holds, with `and` as `&`. A match may cross only these.
    separators: Vec<char>,
}

/// Words run together, and where each of them ends.
#[derive(Debug, Clone, Default)]
struct Squashed {
    letters: String,
    ends: Vec<usize>,
}

/// How well typed words fit a name, the best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Exact,
    Plural,
    Nickname,
    SomeWords,
    StartOfWord,
    InsideWord,
    AnyOrder,
    Initials,
}

impl NameKey {
    pub fn new(name: &str) -> Self {
        let tokens = lex(name);
        let mut key = Self::default();
        let mut read = 0;
        while read < tokens.len() {
            read += key.extend(&tokens[read..]);
        }
        key
    }

    /// Equal for two spellings of one name.
    pub fn as_str(&self) -> &str {
        &self.exact.letters
    }

    /// Equal but for plurals.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.fit(other).is_some_and(|fit| fit <= Fit::Plural)
    }

    /// Whether `typed` is how this name goes on from its second word or a later one.
    pub fn has_later_word_starting(&self, typed: &Self) -> bool {
        let Squashed { letters, ends } = &self.exact;
        ends.iter().any(|end| letters[*end..].starts_with(typed.as_str()))
    }

    /// How many of `tokens` spell this, if they start with it. Plurals make no difference.
    pub fn at_start_of(&self, tokens: &[Token]) -> Option<usize> {
        let (mut typed, mut read) = (Self::default(), 0);
        tokens.first()?.spelling()?;
        while read < tokens.len() && self.may_hold(&typed) {
            read += typed.extend(&tokens[read..]);
            if self.may_hold(&typed) && self.is_same_as(&typed) {
                return Some(read);
            }
        }
        None
    }

    /// Takes in the first word or mark of `tokens`, and says how many tokens that was.
    pub(super) fn extend(&mut self, tokens: &[Token]) -> usize {
        let length = word_length(tokens);
        let word: String = tokens[..length].iter().filter_map(Token::spelling).collect();
        match &tokens[0].kind {
            _ if word == "and" => self.separators.push('&'),
            TokenKind::Symbol('-' | '.' | '(' | ')') => {}
            TokenKind::Symbol(symbol) => self.separators.push(*symbol),
            TokenKind::SpelledOut => self.separators.push('{'),
            _ => {
                self.exact.push(&word);
                self.singular.push(&stem(&word));
            }
        }
        length.max(1)
    }

    pub(super) fn may_hold(&self, typed: &Self) -> bool {
        typed.separators.iter().all(|separator| self.separators.contains(separator))
            && (self.exact.letters.contains(&typed.exact.letters)
                || self.singular.letters.contains(&typed.singular.letters))
    }

    /// `rotv raelin` and `tkn`.
    pub(super) fn loose_fit(&self, typed: &Self) -> Option<Fit> {
        let is_among = |word: &str| {
            let count = |key: &Self| key.singular.words().filter(|own| *own == word).count();
            count(typed) <= count(self)
        };
        let initials = self.exact.words().filter_map(|word| word.chars().next());
        if !typed.separators.is_empty() {
            None
        } else if typed.singular.words().all(is_among) {
            Some(Fit::AnyOrder)
        } else {
            let is_initials = typed.word_count() == 1 && initials.eq(typed.as_str().chars());
            (is_initials && self.word_count() > 2).then_some(Fit::Initials)
        }
    }

    pub(super) fn word_count(&self) -> usize {
        self.exact.ends.len()
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.exact.words()
    }

    pub(super) fn fit(&self, typed: &Self) -> Option<Fit> {
        if self.exact.letters == typed.exact.letters {
            Some(Fit::Exact)
        } else if self.singular.letters == typed.singular.letters {
            Some(Fit::Plural)
        } else {
            let parts = [self.exact.part(&typed.exact), self.singular.part(&typed.singular)];
            parts.into_iter().flatten().min()
        }
    }
}

/// How many tokens at the start touch each other to make one word, such as `Q9`.
pub(super) fn word_length(tokens: &[Token]) -> usize {
    let in_word = |(index, token): &(usize, &Token)| {
        !matches!(token.kind, TokenKind::Symbol(_) | TokenKind::SpelledOut)
            && (*index == 0 || token.touches_previous)
    };
    tokens.iter().enumerate().take_while(in_word).count()
}

impl Squashed {
    fn push(&mut self, word: &str) {
        self.letters += word;
        self.ends.push(self.letters.len());
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, end)| &self.letters[start..*end])
    }

    fn part(&self, typed: &Self) -> Option<Fit> {
        let last_word = typed.words().last()?.len();
        let fits = self.letters.match_indices(&typed.letters).filter_map(|(start, part)| {
            let starts_word = start == 0 || self.ends.contains(&start);
            let ends_word = self.ends.contains(&(start + part.len()));
            match (starts_word, ends_word) {
                (true, true) => Some(Fit::SomeWords),
                (true, false) if last_word >= 3 => Some(Fit::StartOfWord),
                _ if last_word >= 4 => Some(Fit::InsideWord),
                _ => None,
            }
        });
        fits.min()
    }
}
