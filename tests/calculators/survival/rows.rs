//! Every row of the table of powers does something when its name is typed.

use crate::support::{ask, try_ask};

/// The power goes in place of the `@`.
const SCENES: [&str; 20] = [
    "/survival figure:3x D2 L4 wounds 1 unique attack:{A = D3 L9 attack 3} wounds 2 @",
    "/survival figure:D3 L5 wounds 4 @ attack:3x4",
    "/survival figure:3x D3 L2 @ attack:2x4 ranged",
    "/survival figure:D3 L9 unique jandar utgar wild flying attack:2x4 ranged height @",
    "/survival figure:D3 L9 unique huge soulborg undead attack:4 height @",
    "/survival figure:4x D2 common attack:3x3 @ 2 targets",
    "/survival figure:3x D2 unique hero attack:4 ranged @",
    "/survival figure:D3 L9 @ attack:4 special beast utgar + swipe",
    "/survival figure:D3 L9 @ attack:3 chilling touch",
    "/survival figure:D3 L9 attack:swipe @",
    "/survival figure:D3 L9 attack:3 frenzy chilling touch unleashed fury @",
    "/matchup first:D3 L4 attack 3 range 6 @ second:3x D3 attack 3 shots:1",
    "/matchup first:D3 L4 attack 3 @ second:3x D3 attack 3 range 6 shots:1",
    "/matchup first:3x D3 attack 3 @ second:3x D3 attack 3",
    "/matchup first:D3 attack 3 2 cards @ second:3x D3 attack 3",
    "/matchup first:3x D3 attack 3 height @ second:3x D3 attack 3 range 7",
    "/matchup first:3x D3 attack 3 @ second:3x D3 attack 3 range 9 move 0",
    "/matchup first:3x D3 attack 3 move 1 @ second:3x D3 attack 3 range 9 move 0",
    "/matchup first:3x D3 attack 3 move 3 @ second:3x D3 attack 3 range 8",
    "/matchup first:3x D3 attack 3 range 4 @ second:3x D3 attack 3 range 5",
];

/// The name and the description of each row, for those that are counted and for the rest.
fn rows() -> [Vec<(String, String)>; 2] {
    let table = ask("/table name:powers").to_string();
    let (_, table) = table.split_once("\nSpecial attacks\n").unwrap();
    let (counted, rest) = table.split_once("\nNot counted\n").unwrap();
    [counted, rest].map(|part| {
        let rows = part.lines().filter_map(|line| line.strip_prefix("  ")?.split_once("  "));
        let rows = rows.filter(|(name, _)| *name != "Power");
        rows.map(|(name, what)| (name.to_owned(), what.trim().to_owned())).collect()
    })
}

fn ways_to_type(name: &str) -> Vec<String> {
    match name.strip_suffix(" N") {
        Some(name) => [2, 1].map(|number| format!("{name} {number}")).into(),
        None => vec![name.to_owned()],
    }
}

fn answer(scene: &str, power: &str) -> Option<serde_json::Value> {
    Some(try_ask(&scene.replace('@', power).parse().unwrap()).ok()?.json().clone())
}

fn harm(scene: &str, power: &str) -> Option<f64> {
    let json = answer(scene, power)?;
    json.get("wounds_taken").or(json.get("rounds"))?.as_f64()
}

#[test]
fn every_counted_row_moves_a_figure() {
    let [rows, _] = rows();
    assert!(rows.len() > 300, "{}", rows.len());
    let plain = SCENES.map(|scene| harm(scene, "").unwrap());
    let is_unused = |(name, what): &&(String, String)| {
        // An attack that cannot be made differs from the plain dice too.
        let is_an_attack = what.starts_with("range ");
        let mut scenes = SCENES.iter().zip(plain);
        !scenes.any(|(scene, plain)| {
            let mut harms = ways_to_type(name).into_iter().filter_map(|it| harm(scene, &it));
            harms.any(|harm| (harm - plain).abs() > 1e-9 && (harm > 0.0 || !is_an_attack))
        })
    };
    let unused: Vec<_> = rows.iter().filter(is_unused).collect();
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn every_other_row_is_named_as_not_counted() {
    let scenes = [
        "/matchup first:D3 attack 3 @ second:D3 attack 3 unique soulborg range 6 shots:1",
        "/matchup first:D3 attack 3 @ second:D3 attack 3 unique range 8",
    ];
    let [_, rows] = rows();
    assert!(rows.len() > 20);
    for (name, _) in rows {
        let named = |scene| {
            answer(scene, &ways_to_type(&name)[0]).unwrap()["not_counted"].as_array().unwrap().len()
        };
        assert!(scenes.map(named).contains(&1), "{name}");
    }
}
