//! Imports run one way, as docs/architecture.md lists the modules.

mod imports;

use std::collections::BTreeSet;
use std::path::Path;

use imports::{Graph, Route, graph};

fn edges(graph: &Graph) -> impl Iterator<Item = (&Route, &Route)> {
    graph.iter().flat_map(|(from, used)| used.iter().map(move |to| (from, to)))
}

/// The files that lead back to themselves.
fn in_circles(graph: &Graph) -> Vec<String> {
    let leads_back = |start: &&Route| {
        let (mut reached, mut open) = (BTreeSet::new(), vec![*start]);
        while let Some(file) = open.pop() {
            open.extend(graph[file].iter().filter(|next| reached.insert(*next)));
        }
        reached.contains(start)
    };
    graph.keys().filter(leads_back).map(|file| file.join("::")).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut graph = graph();
    assert_eq!(in_circles(&graph), [""; 0]);

    // This import goes through a re-export. Adding its reverse must be caught.
    let [cursor, line] =
        ["cursor", "line"].map(|file| ["crate", "notation", file].map(String::from).to_vec());
    graph.get_mut(&line).unwrap().insert(cursor);
    assert!(in_circles(&graph).contains(&line.join("::")));
}

#[test]
fn a_module_imports_only_those_listed_before_it() {
    let rows = include_str!("../../docs/architecture.md")
        .lines()
        .skip_while(|line| !line.contains("In `src/`"))
        .skip(2);
    let listed = rows.map_while(|row| row.split('`').nth(1)?.split(['/', '.']).next());
    let modules: Vec<&str> = listed.chain(["internals", "main", "lib"]).collect();
    let layer = |file: &Route| {
        let name = file.get(1).map_or("lib", String::as_str);
        modules
            .iter()
            .position(|module| *module == name)
            .unwrap_or_else(|| panic!("{name} is not on the page"))
    };
    for (from, to) in edges(&graph()) {
        assert!(layer(to) <= layer(from), "{from:?} imports {to:?}");
    }
}

fn game(file: &Route) -> Option<&String> {
    file.get(2).filter(|name| file[1] == "games" && Path::new("src/games").join(name).is_dir())
}

#[test]
fn games_do_not_know_each_other() {
    assert!(BTreeSet::from_iter(graph().keys().filter_map(game)).len() >= 4);
    for (from, to) in edges(&graph()) {
        assert!(
            game(from).zip(game(to)).is_none_or(|(one, other)| one == other),
            "{from:?} imports {to:?}"
        );
    }
}
