//! Reading and writing a store that holds 10 lines for each of 10,000 users.

use divan::Bencher;
use oddjutant::internals::CrowdedStore;
use tempfile::TempDir;

const USERS: u64 = 10_000;

/// Gives the folder too, which is removed when it is dropped.
fn crowded(server_lines: usize) -> (CrowdedStore, TempDir) {
    let folder = TempDir::new().unwrap();
    (CrowdedStore::new(folder.path().join("store.db"), USERS, 10, server_lines), folder)
}

/// From opening the file to one user's names and the server's, ready for a parser.
#[divan::bench(args = [20, 1000], sample_count = 1000)]
fn look_up_with_server_lines(bencher: Bencher, server_lines: usize) {
    let (store, _folder) = crowded(server_lines);
    bencher.with_inputs(|| fastrand::u64(1..=USERS)).bench_values(|user| {
        assert_eq!(store.look_up(user), 10 + server_lines);
    });
}

/// Checked, written and synced to the disk.
#[divan::bench]
fn save_one_line(bencher: Bencher) {
    let (store, _folder) = crowded(20);
    bencher.with_inputs(|| fastrand::u64(1..=USERS)).bench_values(|user| store.save(user));
}
