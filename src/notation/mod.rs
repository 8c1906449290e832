//! Reading what players type: one lexer, and the parts that every game's parser is made of.

mod cursor;
mod input;
mod lexer;
mod line;
mod names;
mod parameter;
mod prose;
mod refusal;
mod request;
mod spelling;
mod vocabulary;

pub(crate) use cursor::{Cursor, Mark, Number, Stat};
pub(crate) use input::Input;
pub(crate) use lexer::{Span, Token, TokenKind};
pub(crate) use line::{Line, Mention, Quote};
pub(crate) use names::{Name, NameKey, Names, Source};
pub(crate) use parameter::{Parameter, ParameterKind};
pub(crate) use prose::{one_of, quoted, shorten};
pub use refusal::Refusal;
pub use request::Request;
pub(crate) use spelling::{fold, nearest, tidy};
pub(crate) use vocabulary::Vocabulary;
