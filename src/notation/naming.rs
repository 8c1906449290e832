//! The cursor's steps over built-in and saved names.

use super::names::Candidates;
use super::{
    Cursor, Mention, Name, Quote, Refusal, Source, Token, TokenKind, Vocabulary, one_of, tidy,
};

/// These are never enough to stand for a name that they are part of.
const SMALL_WORDS: [&str; 6] = ["the", "of", "with", "w", "on", "plus"];

impl<'a> Cursor<'a> {
    /// A built-in or saved name, if one here is longer than any phrase of `vocabulary`.
    pub fn name<Meaning: Copy>(
        &mut self,
        vocabulary: &Vocabulary<Meaning>,
    ) -> Result<Option<Mention>, Refusal> {
        let rest = self.rest();
        let mention = match rest.first().map(|token| &token.kind) {
            None | Some(TokenKind::Symbol(_)) => return Ok(None),
            Some(TokenKind::SpelledOut) => self.spelled_out_name()?,
            Some(_) => {
                let Some(found) = self.known_names(vocabulary) else { return Ok(None) };
                let quote = self.quote(&rest[..found.tokens]);
                let [name] = found.names[..] else { return Err(ambiguous(&quote, &found.names)) };
                self.advance(found.tokens);
                Mention::new(name, quote)
            }
        };
        self.line.mentions.borrow_mut().push(mention.clone());
        Ok(Some(mention))
    }

    /// Whether [`Self::name`] would find something here. Unlike it, this records no mention.
    pub fn is_at_name<Meaning: Copy>(&self, vocabulary: &Vocabulary<Meaning>) -> bool {
        match self.peek().map(|token| &token.kind) {
            None | Some(TokenKind::Symbol(_)) => false,
            Some(TokenKind::SpelledOut) => true,
            Some(_) => self.known_names(vocabulary).is_some(),
        }
    }

    /// Steps over the whole of a saved name, and records no mention.
    pub fn skip_saved_name(&mut self) -> bool {
        let tokens = self.line.names.whole_saved_name(self.rest());
        self.advance(tokens);
        tokens > 0
    }

    /// The tokens of the built-in or saved name that comes next, if one does.
    pub fn name_ahead<Meaning: Copy>(&self, vocabulary: &Vocabulary<Meaning>) -> &'a [Token] {
        &self.rest()[..self.known_names(vocabulary).map_or(0, |found| found.tokens)]
    }

    fn known_names<Meaning: Copy>(
        &self,
        vocabulary: &Vocabulary<Meaning>,
    ) -> Option<Candidates<'a>> {
        let rest = self.rest();
        let found =
            self.line.names.find(rest, |start, end| self.is_notation(vocabulary, start, end))?;
        (found.tokens > self.keyword(vocabulary, rest).map_or(0, |keyword| keyword.tokens))
            .then_some(found)
    }

    fn spelled_out_name(&mut self) -> Result<Mention, Refusal> {
        let quote = self.quote_next();
        let typed = &self.line.text[quote.span.start..quote.span.end];
        let mut inside = typed.chars();
        let (_, _) = (inside.next(), inside.next_back());
        let parts = inside.as_str().split_once('=').filter(|(name, _)| !tidy(name).is_empty());
        let Some((name, line)) = parts else {
            return Err(quote
                .refuse("is not a name with its line")
                .fix("Write it as `{name = line}`."));
        };
        self.advance(1);
        Ok(Mention::new(&Name::new(tidy(name), line.trim(), Source::SpelledOut), quote))
    }

    /// Whether these of the coming tokens are all keywords, counts, marks and small words.
    fn is_notation<Meaning: Copy>(
        &self,
        vocabulary: &Vocabulary<Meaning>,
        mut start: usize,
        end: usize,
    ) -> bool {
        while start < end {
            let tokens = &self.rest()[start..];
            start += match (self.keyword(vocabulary, tokens), &tokens[0].kind) {
                (Some(found), _) => found.tokens,
                (None, TokenKind::Word(word)) if SMALL_WORDS.contains(&word.as_str()) => 1,
                // No stat is as high as `9000`, and an `X17` with nothing to its left multiplies nothing.
                (None, TokenKind::Word(_) | TokenKind::Number(1000..)) => return false,
                (None, TokenKind::Times) if self.is_at_start() && start == 0 => return false,
                (None, _) => 1,
            };
        }
        true
    }
}

fn ambiguous(quote: &Quote, names: &[&Name]) -> Refusal {
    const MOST_LISTED: usize = 6;
    let mut listed: Vec<_> =
        names.iter().take(MOST_LISTED).map(|name| format!("`{}`", name.name)).collect();
    if names.len() > MOST_LISTED {
        listed.push(format!("{} more", names.len() - MOST_LISTED));
    }
    quote.refuse(format!("could be {}", one_of(listed))).fix("Type more of the name.")
}
