//! `cargo bench --bench speed`: the time to answer, from typed text.

fn main() {
    divan::main();
}
