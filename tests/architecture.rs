//! Imports run one way, as docs/architecture.md lists the modules.

use std::fs;
use std::path::{Path, PathBuf};

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

#[track_caller]
fn assert_never_mentions(module: &Path, paths: &[String]) {
    // A test may drive its module from above.
    for file in files(module.to_owned()).into_iter().filter(|file| !file.ends_with("tests.rs")) {
        let source = fs::read_to_string(&file).unwrap();
        let grouped = source
            .split("crate::{")
            .skip(1)
            .flat_map(|rest| rest.split('}').next().unwrap().split(','));
        let source =
            grouped.fold(source.clone(), |source, name| format!("{source} crate::{}", name.trim()));
        for path in paths {
            assert!(!source.contains(path), "{} mentions {path}", file.display());
        }
    }
}

#[test]
fn a_module_imports_only_those_listed_before_it() {
    let rows = include_str!("../docs/architecture.md")
        .lines()
        .skip_while(|line| !line.contains("In `src/`"))
        .skip(2);
    let modules: Vec<&str> = rows.map_while(|row| row.split('`').nth(1)).collect();
    for entry in fs::read_dir("src").unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().display().to_string();
        let mut listed = modules.iter().chain(&["lib", "main", "internals"]);
        assert!(listed.any(|module| module.starts_with(&name)), "{name} is not on the page");
    }
    for (index, module) in modules.iter().enumerate() {
        let later = modules[index + 1..]
            .iter()
            .map(|later| format!("crate::{}", later.split(['/', '.']).next().unwrap()));
        assert_never_mentions(&Path::new("src").join(module), &later.collect::<Vec<_>>());
    }
}

#[test]
fn games_do_not_know_each_other() {
    let folders = fs::read_dir("src/games").unwrap().map(|entry| entry.unwrap().path());
    let games: Vec<PathBuf> = folders.filter(|path| path.is_dir()).collect();
    assert!(games.len() >= 4);
    for game in &games {
        let others = games.iter().filter(|other| *other != game);
        assert_never_mentions(
            game,
            &others
                .map(|other| format!("games::{}", other.file_name().unwrap().display()))
                .collect::<Vec<_>>(),
        );
    }
}
