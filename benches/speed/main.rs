//! `cargo bench --bench speed`: the time to answer, from typed text.

mod activation;
mod battle;
#[cfg(feature = "terminal")]
mod chart;
#[cfg(feature = "bot")]
mod discord;
mod duel;
#[cfg(feature = "terminal")]
mod store;
mod survival;

fn main() {
    divan::main();
}
