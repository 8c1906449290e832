//! Saved lines, rosters and defaults, through the real binary and a real file.

#![cfg(feature = "terminal")]

mod defaults;
mod encodings;
mod faults;
mod files;
mod hostile;
mod later_words;
mod lines;
mod sheets;
mod support;
mod workbooks;
mod xlsx;
