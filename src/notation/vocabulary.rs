use super::lexer::lex;
use super::spelling::{edit_distance, stem};
use super::{Token, TokenKind};

/// The words and phrases of one notation, and what each means.
#[derive(Debug)]
pub(crate) struct Vocabulary<Meaning> {
    phrases: Vec<Phrase<Meaning>>,
}

#[derive(Debug)]
struct Phrase<Meaning> {
    meaning: Meaning,
    /// The spelling that is offered for this meaning.
    usual: &'static str,
    tokens: Vec<TokenKind>,
    /// The stem of each token that is a word.
    stems: Vec<Option<String>>,
    squashed: String,
    words: usize,
}

/// A phrase found at the start of some tokens.
#[derive(Debug, Clone, Copy)]
pub(super) struct Found<Meaning> {
    pub meaning: Meaning,
    pub tokens: usize,
}

/// A known spelling that the next `words` typed words nearly are.
#[derive(Debug, Clone, Copy)]
pub(super) struct NearMiss<'a> {
    pub known: &'a str,
    pub edit_distance: usize,
    pub words: usize,
}

impl<Meaning: Copy> Vocabulary<Meaning> {
    /// Each meaning with its spellings, the usual one first. Plurals need not be listed.
    pub fn new(entries: impl IntoIterator<Item = (Meaning, &'static [&'static str])>) -> Self {
        let phrases = entries.into_iter().flat_map(|(meaning, spellings)| {
            spellings.iter().map(move |spelling| Phrase::new(meaning, spellings[0], spelling))
        });
        Self { phrases: phrases.collect() }
    }

    /// The usual spelling of each meaning.
    pub fn spellings(&self) -> Vec<&'static str> {
        let mut usual: Vec<_> = self.phrases.iter().map(|phrase| phrase.usual).collect();
        usual.dedup();
        usual
    }

    /// The longest phrase that `tokens` start with; an exact spelling beats a plural.
    pub(super) fn find(&self, tokens: &[Token]) -> Option<Found<Meaning>> {
        let first = tokens.first()?;
        let first_stem = stem_of(&first.kind);
        let fitting = self.phrases.iter().filter(|phrase| {
            (phrase.tokens[0] == first.kind
                || (first_stem.is_some() && phrase.stems[0] == first_stem))
                && phrase.starts(tokens)
        });
        let is_exact = |phrase: &Phrase<_>| {
            phrase.tokens.iter().zip(tokens).all(|(known, typed)| *known == typed.kind)
        };
        let best = fitting.rev().max_by_key(|phrase| (phrase.tokens.len(), is_exact(phrase)))?;
        Some(Found { meaning: best.meaning, tokens: best.tokens.len() })
    }

    pub(super) fn near_misses<'a>(
        &'a self,
        typed: &'a [String],
    ) -> impl Iterator<Item = NearMiss<'a>> {
        self.phrases.iter().filter_map(|phrase| {
            let words = phrase.words.min(typed.len());
            let edit_distance = edit_distance(&typed[..words].concat(), &phrase.squashed)?;
            Some(NearMiss { known: phrase.usual, edit_distance, words })
        })
    }
}

fn stem_of(kind: &TokenKind) -> Option<String> {
    match kind {
        TokenKind::Word(word) => Some(stem(word)),
        _ => None,
    }
}

impl<Meaning> Phrase<Meaning> {
    fn new(meaning: Meaning, usual: &'static str, spelling: &str) -> Self {
        let tokens = lex(spelling);
        Self {
            meaning,
            usual,
            stems: tokens.iter().map(|token| stem_of(&token.kind)).collect(),
            squashed: tokens.iter().filter_map(Token::spelling).collect(),
            words: tokens.iter().filter(|token| !token.touches_previous).count(),
            tokens: tokens.into_iter().map(|token| token.kind).collect(),
        }
    }

    fn starts(&self, tokens: &[Token]) -> bool {
        let mut pairs = self.tokens.iter().zip(&self.stems).zip(tokens);
        tokens.len() >= self.tokens.len()
            && pairs.all(|((known, known_stem), typed)| match (known, &typed.kind) {
                // A short alias such as `des` is no plural, so nothing is cut from it.
                (TokenKind::Word(known), TokenKind::Word(typed)) if known != typed => {
                    typed.len() >= known.len().min(4) && Some(stem(typed)) == *known_stem
                }
                _ => *known == typed.kind,
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meaning(text: &str) -> Option<&'static str> {
        let entries: [(_, &[_]); 5] = [
            ("bomber", &["bomber", "b"]),
            ("mech", &["mech"]),
            ("mech inf", &["mech inf"]),
            ("wounds", &["wounds", "des"]),
            ("wound", &["wound"]),
        ];
        Vocabulary::new(entries).find(&lex(text)).map(|found| found.meaning)
    }

    #[test]
    fn the_longest_phrase_comes_first_but_not_across_a_comma() {
        assert_eq!(meaning("Mech Infs"), Some("mech inf"));
        assert_eq!(meaning("mech, inf"), Some("mech"));
    }

    #[test]
    fn an_exact_spelling_beats_a_plural() {
        assert_eq!(meaning("wound"), Some("wound"));
        assert_eq!(meaning("wounds"), Some("wounds"));
        assert_eq!(meaning("bombers"), Some("bomber"));
        assert_eq!(meaning("bs"), None);
        assert_eq!(meaning("de"), None);
    }
}
