//! Saved lines, rosters and defaults, through the real binary and a real file.

#![cfg(feature = "terminal")]

mod defaults;
mod faults;
mod files;
mod lines;
mod sheets;
mod support;
