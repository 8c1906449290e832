//! The commands that use the store, for any front end. Every call here blocks.

mod call;
mod check;
mod commands;
mod defaults;
mod import;
mod lines;
mod lookup;
mod options;
mod roster;

pub(crate) use call::{Extras, Outcome};
pub(crate) use commands::{StoreCommand, commands, find, run};
pub(crate) use lookup::{look_up, names, unknown_names, unread};
pub(crate) use roster::{LARGEST_FILE, Roster};

#[cfg(test)]
mod tests;
