//! Databases that each release's own binary wrote, beside what it exported from them.

use rusqlite::Connection;

use crate::support::{Terminal, assert_says};

struct Release {
    database: &'static [u8],
    /// The user's lines, and then the server's.
    exports: [&'static str; 2],
}

macro_rules! release {
    ($commit:literal) => {
        Release {
            database: include_bytes!(concat!("fixtures/", $commit, ".db")),
            exports: [
                include_str!(concat!("fixtures/", $commit, "-me.csv")),
                include_str!(concat!("fixtures/", $commit, "-server.csv")),
            ],
        }
    };
}

const RELEASES: [Release; 2] = [release!("f0d5881"), release!("2b4c8e8")];

fn version(terminal: &Terminal) -> u32 {
    let connection = Connection::open(terminal.store()).unwrap();
    connection.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
}

fn question<'a>(game: &'a str, line: &'a str, is_attack: bool) -> Vec<&'a str> {
    match game {
        "battle" => vec![game, "2 ftr", line, "--edition", "global"],
        "duel" => vec![game, line, "F4 S4 D5"],
        "survival" if is_attack => vec![game, "D3 L4", "--attack", line],
        "activate" => vec![game, line, "--rules", "chain"],
        _ => vec![game, line],
    }
}

#[test]
fn every_version_of_the_schema_has_a_fixture() {
    let versions = RELEASES.map(|release| version(&Terminal::with_store(release.database)));
    assert!((1..=version(&Terminal::with_moscow())).all(|known| versions.contains(&known)));
}

#[test]
fn every_record_is_listed_exported_and_used() {
    for Release { database, exports } in RELEASES {
        let terminal = Terminal::with_store(database);
        for (scope, export) in ["me", "server"].into_iter().zip(exports) {
            assert_eq!(terminal.ok(&["saved", "export", "--scope", scope]), export);
            let list = terminal.ok(&["saved", "list", "--scope", scope]);
            for record in csv::Reader::from_reader(export.as_bytes()).deserialize() {
                let (game, name, line): (String, String, String) = record.unwrap();
                assert_says(&list, &[&format!("{name}: `{line}`")]);
                let ask = |text| terminal.json(&question(&game, text, name == "Volley"));
                assert_eq!(ask(&name), ask(&format!("{{{name} = {line}}}")), "{name}");
            }
        }
        assert_says(&terminal.ok(&["defaults"]), &["1942", "2018", "warmaster"]);
        terminal.ok(&["saved", "add", "battle", "Kiev", "2 inf"]);
        assert_says(&terminal.export(), &["Kiev", "Moscow"]);
    }
}
