use serde_json::Value;

use crate::support::{ask, assert_refused, assert_says, figure};

fn rows(options: &str) -> Vec<Value> {
    ask(&format!("/rank {options}")).json()["figures"].as_array().unwrap().clone()
}

#[test]
fn each_row_agrees_with_survival() {
    for attack in ["3", "2x4 + 3 ranged special"] {
        let rows = rows(&format!("attack:{attack}"));
        assert_eq!(rows.len(), 333);
        for row in rows {
            let name = row["name"].as_str().unwrap();
            let answer = ask(&format!("/survival figure:{name} attack:{attack}"));
            for key in
                ["average_survival", "attacks_to_kill", "attacks_per_100_points", "threat_range"]
            {
                assert_eq!(row[key], answer.json()[key], "{key} of {name}");
            }
        }
    }
}

#[test]
fn each_measure_gives_its_own_order() {
    for (by, key) in [
        ("attacks", "attacks_to_kill"),
        ("figure", "average_survival"),
        ("points", "attacks_per_100_points"),
    ] {
        let rows = rows(&format!("by:{by}"));
        let value = |row: &Value| row[key].as_f64().unwrap();
        assert!(rows.is_sorted_by(|one, next| value(one) >= value(next) - 1e-9), "{by}");
    }
}

#[test]
fn a_kind_filters_the_rows_and_the_means() {
    let squads = rows("kind:Unique Squad");
    let ranks: Vec<_> = squads.iter().map(|row| row["rank"].as_u64().unwrap()).collect();
    assert_eq!(ranks[5..11], [6, 7, 8, 8, 10, 10]);
    let total: f64 = squads.iter().map(|row| row["attacks_to_kill"].as_f64().unwrap()).sum();
    let answer = ask("/rank kind:unique squad");
    assert!((figure(&answer, "means.squads") - total / squads.len() as f64).abs() < 1e-9);
    assert!(answer.json()["means"]["heroes"].is_null());

    assert_eq!(rows("kind:hero").len() + rows("kind:squad").len(), 333);
    assert_says("/rank kind:uncommon squad", &["No known figure"]);
    assert_refused("/rank kind:sqaud", &["`squad`"]);
}
