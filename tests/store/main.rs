//! Saved lines, rosters and defaults, through the real binary and a real file.

#![cfg(feature = "terminal")]

mod collections;
mod defaults;
mod faults;
mod files;
mod hostile;
mod lines;
mod names;
mod profiles;
mod releases;
mod sheets;
mod support;
mod workbooks;
mod xlsx;
