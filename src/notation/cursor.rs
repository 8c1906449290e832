//! The steps that every game's parser is made of.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::names::{Candidates, word_length};
use super::{
    Line, Mention, Name, Quote, Refusal, Source, Span, Token, TokenKind, Vocabulary, one_of, tidy,
};

/// A place in a [`Line`]. A step that finds nothing leaves it where it was.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cursor<'a> {
    line: &'a Line<'a>,
    next: usize,
}

/// Where a cursor was, to quote from.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mark(usize);

#[derive(Debug, Clone)]
pub(crate) struct Number {
    pub value: u32,
    pub quote: Quote,
}

/// A word and its number, such as `D7`. The number's quote holds both.
#[derive(Debug, Clone)]
pub(crate) struct Stat<Meaning> {
    pub meaning: Meaning,
    pub number: Number,
}

impl Number {
    /// Whether it is being tried in place of a `?`, whose meaning must not change with its size.
    pub fn is_searched_for(&self) -> bool {
        self.quote.text().contains(['?', '？'])
    }

    /// The value, or a refusal that names the limit on `what`, such as "Life".
    pub fn within(&self, range: RangeInclusive<u32>, what: &str) -> Result<u32, Refusal> {
        if range.contains(&self.value) {
            return Ok(self.value);
        }
        let fault = if self.value > *range.end() { "is too high" } else { "is too low" };
        Err(self.quote.refuse(format!(
            "{fault}: {what} can be {} to {}",
            range.start(),
            range.end()
        )))
    }
}

impl Line<'_> {
    pub fn cursor(&self) -> Cursor<'_> {
        Cursor { line: self, next: 0 }
    }

    pub fn quote_all(&self) -> Quote {
        self.cursor().quote(self.tokens())
    }

    /// Whether it holds nothing but keywords, numbers and marks.
    pub fn is_all_notation<Meaning: Copy>(&self, vocabulary: &Vocabulary<Meaning>) -> bool {
        let mut cursor = self.cursor();
        while cursor.phrase(vocabulary).is_some()
            || cursor.separator()
            || cursor.eat_if(|token| !matches!(token.kind, TokenKind::Word(_)))
        {}
        cursor.is_done()
    }
}

impl<'a> Cursor<'a> {
    /// A copy to look ahead with, which leaves this one where it is.
    pub fn ahead(&self) -> Self {
        *self
    }

    /// Whether a token comes next with no space before it.
    pub fn touches(&self) -> bool {
        self.peek().is_some_and(|next| next.touches_previous)
    }

    pub fn is_at(&self, symbol: char) -> bool {
        self.peek().is_some_and(|next| next.is_symbol(symbol))
    }

    pub fn is_at_word(&self) -> bool {
        self.peek().is_some_and(|next| matches!(next.kind, TokenKind::Word(_)))
    }

    pub fn is_at_number(&self) -> bool {
        self.peek().is_some_and(|next| matches!(next.kind, TokenKind::Number(_)))
    }

    pub fn is_at_times(&self) -> bool {
        self.peek().is_some_and(|next| next.kind == TokenKind::Times)
    }

    /// The tokens not yet read.
    pub fn rest(&self) -> &'a [Token] {
        &self.line.tokens[self.next..]
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.rest().first()
    }

    pub fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    pub fn advance(&mut self, tokens: usize) {
        self.next = (self.next + tokens).min(self.line.tokens.len());
    }

    pub fn mark(&self) -> Mark {
        Mark(self.next)
    }

    /// All that has been read since `mark`.
    pub fn quote_since(&self, mark: Mark) -> Quote {
        self.quote(&self.line.tokens[mark.0..self.next])
    }

    /// The next word as a player sees it: `F4`, not `F`.
    pub fn quote_next(&self) -> Quote {
        let length = word_length(self.rest()).max(1).min(self.rest().len());
        self.quote(&self.rest()[..length])
    }

    fn quote(&self, tokens: &[Token]) -> Quote {
        let span = match (tokens.first(), tokens.last()) {
            (Some(first), Some(last)) => Span { start: first.span.start, end: last.span.end },
            _ => Span { start: self.line.text.len(), end: self.line.text.len() },
        };
        self.line.quote(span)
    }

    /// Runs `step`, and goes back if it finds nothing.
    pub fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = step(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// Steps over the next token if it passes `test`.
    pub fn eat_if(&mut self, test: impl FnOnce(&Token) -> bool) -> bool {
        let found = self.peek().is_some_and(test);
        self.advance(usize::from(found));
        found
    }

    pub fn eat(&mut self, symbol: char) -> bool {
        self.eat_if(|token| token.is_symbol(symbol))
    }

    /// Steps over one of `,` `;` `/` `+` `&` `and` or a new line.
    pub fn separator(&mut self) -> bool {
        self.eat_if(|token| {
            token.is_word("and")
                || matches!(token.kind, TokenKind::Symbol(',' | ';' | '/' | '+' | '&'))
        })
    }

    pub fn number(&mut self) -> Option<Number> {
        let TokenKind::Number(value) = self.peek()?.kind else { return None };
        let quote = self.quote(&self.rest()[..1]);
        self.advance(1);
        Some(Number { value, quote })
    }

    /// `3x`.
    pub fn count_before(&mut self) -> Option<Number> {
        self.quoted(|cursor| {
            cursor.number().filter(|_| cursor.eat_if(|token| token.kind == TokenKind::Times))
        })
    }

    /// `x3`.
    pub fn count_after(&mut self) -> Option<Number> {
        self.quoted(|cursor| {
            cursor.eat_if(|token| token.kind == TokenKind::Times).then(|| cursor.number())?
        })
    }

    /// A sign that touches the next number, as in `-1`. A `+` before `3x` joins, so it is none.
    pub fn modifier(&mut self) -> Option<Stat<i32>> {
        let sign = if self.peek()?.is_symbol('-') { -1 } else { 1 };
        let number = self.quoted(|cursor| {
            let signed = (cursor.eat('-') || cursor.eat('+')) && cursor.peek()?.touches_previous;
            let number = cursor.number().filter(|_| signed)?;
            let joins = sign > 0 && cursor.touches() && cursor.is_at_times();
            (!joins).then_some(number)
        })?;
        Some(Stat { meaning: sign, number })
    }

    fn quoted(&mut self, step: impl FnOnce(&mut Self) -> Option<Number>) -> Option<Number> {
        let start = self.mark();
        let number = self.attempt(step)?;
        Some(Number { quote: self.quote_since(start), ..number })
    }

    pub fn phrase<Meaning: Copy>(&mut self, vocabulary: &Vocabulary<Meaning>) -> Option<Meaning> {
        let found = vocabulary.find(self.rest())?;
        self.advance(found.tokens);
        Some(found.meaning)
    }

    /// `D7`, `Defence: 7` or `7D`, where the longest phrase there is one that `is_stat` accepts.
    pub fn stat<Word: Copy, Meaning>(
        &mut self,
        vocabulary: &Vocabulary<Word>,
        is_stat: impl Fn(Word) -> Option<Meaning>,
    ) -> Option<Stat<Meaning>> {
        let start = self.mark();
        let stat = self.attempt(|cursor| {
            let before = cursor.number();
            if before.is_some() {
                cursor.eat(':');
            }
            let is_apart = !cursor.peek()?.touches_previous;
            let meaning = is_stat(cursor.phrase(vocabulary)?)?;
            let Some(number) = before else {
                cursor.eat(':');
                return Some(Stat { meaning, number: cursor.number()? });
            };
            // In `4 D4` the stat has its own number.
            let is_taken = is_apart && cursor.touches() && cursor.is_at_number();
            (!is_taken).then_some(Stat { meaning, number })
        })?;
        Some(Stat { number: Number { quote: self.quote_since(start), ..stat.number }, ..stat })
    }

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
        (found.tokens > vocabulary.find(rest).map_or(0, |keyword| keyword.tokens)).then_some(found)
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
            start += match (vocabulary.find(tokens), &tokens[0].kind) {
                (Some(found), _) => found.tokens,
                (None, TokenKind::Word(word)) if ["the", "of"].contains(&word.as_str()) => 1,
                // No stat is as high as `9000`, and an `X17` with nothing to its left multiplies nothing.
                (None, TokenKind::Word(_) | TokenKind::Number(1000..)) => return false,
                (None, TokenKind::Times) if self.next + start == 0 => return false,
                (None, _) => 1,
            };
        }
        true
    }

    /// Refuses whatever comes next as not being `what`, such as "a unit". It offers the nearest
    /// keyword or name, and gives the advice `otherwise` when nothing is near.
    pub fn unknown<Meaning: Copy>(
        &self,
        vocabulary: &Vocabulary<Meaning>,
        what: &str,
        otherwise: &str,
    ) -> Refusal {
        if let Some(refusal) = self.stray_or().or_else(|| self.odd_number()) {
            return refusal;
        }
        let (mut words, mut ends) = (Vec::<String>::new(), vec![]);
        let mut read = 0;
        while let length @ 1.. = word_length(&self.rest()[read..]) {
            words.push(
                self.rest()[read..read + length].iter().filter_map(Token::spelling).collect(),
            );
            read += length;
            ends.push(read);
        }
        // The `tnaks` of `tnaks2art`, or the `figth` of `figth5`.
        let first: Vec<String> = self.peek().and_then(Token::spelling).into_iter().collect();
        let misses =
            |typed| vocabulary.near_misses(typed).chain(self.line.names.near_misses(typed));
        let best = misses(&words)
            .chain(misses(&first))
            .min_by_key(|miss| (Reverse(miss.words), miss.edit_distance));
        let quote = match best {
            Some(miss) if miss.words > 1 => self.quote(&self.rest()[..ends[miss.words - 1]]),
            _ => self.quote_next(),
        };
        quote.refuse(format!("is not {what}")).suggest(best.map(|miss| miss.known), otherwise)
    }

    fn stray_or(&self) -> Option<Refusal> {
        self.peek().filter(|token| token.is_word("or"))?;
        Some(
            self.quote_next()
                .refuse("stands outside brackets")
                .fix("Write alternatives as `(a or b)`."),
        )
    }

    /// The whole of `3.5` or `-3`, when the cursor has stopped at its mark.
    fn odd_number(&self) -> Option<Refusal> {
        let is_number = |token: &Token| matches!(token.kind, TokenKind::Number(_));
        let [mark, digits, ..] = self.rest() else { return None };
        let follows_digits =
            mark.touches_previous && self.line.tokens[..self.next].last().is_some_and(is_number);
        let is_odd = (mark.is_symbol('.') || mark.is_symbol('-'))
            && digits.touches_previous
            && is_number(digits);
        let number = &self.line.tokens[self.next - usize::from(follows_digits)..self.next + 2];
        is_odd.then(|| self.quote(number).refuse("is not a whole number from 0 up"))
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

#[cfg(test)]
mod tests;
