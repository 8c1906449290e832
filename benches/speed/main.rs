//! `cargo bench --bench speed`: the time to answer, from typed text.

mod activation;
#[cfg(feature = "terminal")]
mod chart;
mod duel;
#[cfg(feature = "bot")]
mod discord;
mod survival;

fn main() {
    divan::main();
}
