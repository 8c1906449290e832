//! `cargo bench --bench speed`: the time to answer, from typed text.

mod survival;

fn main() {
    divan::main();
}
