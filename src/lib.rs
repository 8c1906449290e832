//! Exact odds for tabletop wargames: Middle-earth duels, activation rolls, Axis & Allies battles
//! and Heroscape survival.
//!
//! ```
//! use oddjutant::{Budget, Request};
//!
//! let request = Request::new("battle").with("attacker", "3 inf").with("defender", "1 tank");
//! let answer = oddjutant::answer(&request, &Budget::default())?;
//! assert_eq!(answer.headline(), "Attacker takes it 81.4%");
//! assert!(answer.json()["captures"].as_f64() > Some(0.81));
//! # Ok::<(), oddjutant::Refusal>(())
//! ```
//!
//! With default features off, this is the calculation module alone.

#![warn(missing_docs)]
// Only the full build can tell what no front end uses.
#![cfg_attr(not(feature = "bot"), allow(dead_code, unused_imports))]

mod budget;
mod commands;
mod data;
mod dice;
mod games;
mod notation;
mod question;
mod report;

#[cfg(feature = "terminal")]
mod chart;
#[cfg(feature = "terminal")]
mod cli;
#[cfg(feature = "bot")]
mod discord;
#[cfg(feature = "terminal")]
mod saved;
#[cfg(feature = "terminal")]
mod settings;
#[cfg(feature = "terminal")]
mod store;

#[doc(hidden)]
pub mod internals;

pub use budget::Budget;
#[cfg(feature = "terminal")]
#[doc(hidden)]
pub use cli::run;
pub use commands::answer;
pub use notation::{Refusal, Request};
pub use question::Answer;
