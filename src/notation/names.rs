//! The read-only lookup of names: built-in figures and saved lines.

use std::sync::LazyLock;

use super::lexer::lex;
use super::spelling::{edit_distance, stem};
use super::vocabulary::NearMiss;
use super::{Token, TokenKind};

/// No name of 60 characters has more words than this.
const MOST_WORDS: usize = 30;

/// Where a name comes from. An earlier source hides the same name in a later one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    /// Typed as `{name = line}`.
    SpelledOut,
    Mine,
    Server,
    BuiltIn,
}

/// A name, and the line that it stands for.
#[derive(Debug, Clone)]
pub(crate) struct Name {
    pub name: String,
    pub line: String,
    pub source: Source,
    key: NameKey,
}

/// The names that one game's lines may use.
#[derive(Debug, Clone, Default)]
pub(crate) struct Names(Vec<Name>);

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
enum Fit {
    Exact,
    Plural,
    SomeWords,
    StartOfWord,
    InsideWord,
}

/// The names that fit the most typed tokens best. More than one is ambiguous.
#[derive(Debug)]
pub(super) struct Candidates<'a> {
    pub names: Vec<&'a Name>,
    pub tokens: usize,
}

impl Name {
    pub fn new(name: impl Into<String>, line: impl Into<String>, source: Source) -> Self {
        let name = name.into();
        Self { key: NameKey::new(&name), name, line: line.into(), source }
    }

    #[cfg(feature = "terminal")]
    pub fn key(&self) -> &NameKey {
        &self.key
    }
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
    #[cfg(feature = "bot")]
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
    fn extend(&mut self, tokens: &[Token]) -> usize {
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

    fn may_hold(&self, typed: &Self) -> bool {
        typed.separators.iter().all(|separator| self.separators.contains(separator))
            && (self.exact.letters.contains(&typed.exact.letters)
                || self.singular.letters.contains(&typed.singular.letters))
    }

    fn fit(&self, typed: &Self) -> Option<Fit> {
        if self.exact.letters == typed.exact.letters {
            Some(Fit::Exact)
        } else if self.singular.letters == typed.singular.letters {
            Some(Fit::Plural)
        } else {
            self.exact
                .part(&typed.exact)
                .into_iter()
                .chain(self.singular.part(&typed.singular))
                .min()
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

impl Names {
    pub fn new(names: impl IntoIterator<Item = Name>) -> Self {
        let mut names: Vec<Name> = names.into_iter().collect();
        names.sort_by(|one, other| {
            (one.key.as_str(), one.source).cmp(&(other.key.as_str(), other.source))
        });
        names.dedup_by(|hidden, kept| hidden.key.as_str() == kept.key.as_str());
        Self(names)
    }

    pub fn none() -> &'static Self {
        static NONE: LazyLock<Names> = LazyLock::new(Names::default);
        &NONE
    }

    /// Adds a name, in place of any that is spelled like it.
    #[cfg_attr(not(feature = "terminal"), allow(dead_code))]
    pub fn insert(&mut self, name: Name) {
        match self.0.binary_search_by(|known| known.key.as_str().cmp(name.key.as_str())) {
            Ok(place) => self.0[place] = name,
            Err(place) => self.0.insert(place, name),
        }
    }

    /// In alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = &Name> {
        self.0.iter()
    }

    /// The longest name, or part of one, that `tokens` start with.
    ///
    /// `is_notation(start, end)` says whether those tokens already mean something. If so they can
    /// be a whole name, but not a mere part of one.
    pub(super) fn find(
        &self,
        tokens: &[Token],
        is_notation: impl Fn(usize, usize) -> bool,
    ) -> Option<Candidates<'_>> {
        let mut possible: Vec<&Name> = self.0.iter().collect();
        let mut typed = NameKey::default();
        let mut found = None;
        let mut end = 0;
        while end < tokens.len() && !possible.is_empty() && typed.exact.ends.len() < MOST_WORDS {
            let (start, words) = (end, typed.exact.ends.len());
            end += typed.extend(&tokens[start..]);
            possible.retain(|name| name.key.may_hold(&typed));
            if typed.exact.ends.len() == words || possible.is_empty() {
                continue;
            }
            let weakest = match (is_notation(0, end), is_notation(start, end)) {
                (true, _) => Fit::Plural,
                (_, true) => Fit::SomeWords,
                _ => Fit::InsideWord,
            };
            let fit = |name: &Name| name.key.fit(&typed).filter(|fit| *fit <= weakest);
            if let Some(best) = possible.iter().filter_map(|name| fit(name)).min() {
                let names =
                    possible.iter().copied().filter(|name| fit(name) == Some(best)).collect();
                found = Some(Candidates { names, tokens: with_closing_marks(tokens, end) });
            }
        }
        found
    }

    /// How many of `tokens` spell the whole of a saved name.
    pub(super) fn whole_saved_name(&self, tokens: &[Token]) -> usize {
        let is_saved =
            |found: &Candidates| found.names.iter().any(|name| name.source != Source::BuiltIn);
        self.find(tokens, |_, _| true).filter(is_saved).map_or(0, |found| found.tokens)
    }

    pub(super) fn near_misses<'a>(
        &'a self,
        typed: &'a [String],
    ) -> impl Iterator<Item = NearMiss<'a>> {
        self.0.iter().flat_map(move |name| {
            let Squashed { letters, ends } = &name.key.exact;
            let whole = (letters.as_str(), ends.len().min(typed.len()));
            let parts = name
                .key
                .exact
                .words()
                .filter(|word| word.len() > 3)
                .map(|word| (word, typed.len().min(1)));
            [whole].into_iter().chain(parts).filter_map(|(known, words)| {
                Some(NearMiss {
                    known: &name.name,
                    edit_distance: edit_distance(&typed[..words].concat(), known)?,
                    words,
                })
            })
        })
    }
}

/// Carries a match on over the full stop of `Jr.` and the bracket that ends `Agent Carr (TT)`.
fn with_closing_marks(tokens: &[Token], mut end: usize) -> usize {
    while let Some(next) = tokens.get(end) {
        let count = |symbol| tokens[..end].iter().filter(|token| token.is_symbol(symbol)).count();
        let closes = next.is_symbol(')') && count('(') > count(')');
        let abbreviates =
            next.is_symbol('.') && tokens.get(end + 1).is_none_or(|after| !after.touches_previous);
        if !(closes || abbreviates || next.is_symbol('!')) {
            break;
        }
        end += 1;
    }
    end
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names found at the start of `text`, and the text that they leave.
    fn find(text: &str) -> (Vec<String>, &str) {
        let built_in = [
            "Major Q9",
            "Major Q10",
            "Ne-Gok-Sa",
            "Knights of Weston",
            "Deathreavers",
            "Krug",
            "Krug Junior",
            "Agent Carr (TT)",
            "Cainak, Private Eye",
            "Eel & F'fuoh",
            "Dünd",
        ];
        let names = Names::new(built_in.map(|name| Name::new(name, "", Source::BuiltIn)));
        let tokens = lex(text);
        let Some(found) = names.find(&tokens, |_, _| false) else { return (vec![], text) };
        let rest = text[tokens[found.tokens - 1].span.end..].trim();
        (found.names.iter().map(|name| name.name.clone()).collect(), rest)
    }

    #[test]
    fn case_punctuation_plurals_and_parts_all_match() {
        for (typed, name, rest) in [
            ("q9 wounds 2", "Major Q9", "wounds 2"),
            ("negoksa", "Ne-Gok-Sa", ""),
            ("knight of weston", "Knights of Weston", ""),
            ("reavers", "Deathreavers", ""),
            ("krug", "Krug", ""),
            ("krug junior", "Krug Junior", ""),
            ("krug, junior", "Krug", ", junior"),
            ("Agent Carr (TT) D5", "Agent Carr (TT)", "D5"),
            ("cainak, private eye, D5", "Cainak, Private Eye", ", D5"),
            ("eel and ffuoh and krug", "Eel & F'fuoh", "and krug"),
            ("dund", "Dünd", ""),
        ] {
            assert_eq!(find(typed), (vec![name.to_owned()], rest), "{typed}");
        }
    }

    #[test]
    fn a_part_of_two_names_finds_both() {
        assert_eq!(find("major").0, ["Major Q10", "Major Q9"]);
    }

    #[test]
    fn mine_hides_the_servers_and_the_servers_a_built_in() {
        let sources = [Source::BuiltIn, Source::Mine, Source::Server];
        let names = Names::new(sources.map(|source| Name::new("Krug", "", source)));
        assert_eq!(names.iter().map(|name| name.source).collect::<Vec<_>>(), [Source::Mine]);
    }
}
