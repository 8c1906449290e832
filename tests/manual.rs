//! Runs the examples in `README.md` and `docs/`, and follows their links.
//!
//! An example is a code span, or a line of a fenced block, that is a terminal command or a slash
//! command with an option. A fenced line `→ text` is the first line that the last example prints,
//! and `→ Refused: text` the first line of its refusal. A `csv` block is the file `roster.csv`.
//! A page's examples run in order, and share a store.

#![cfg(feature = "terminal")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use oddjutant::Request;
use tempfile::TempDir;

const PROGRAMS: [&str; 2] = ["oddjutant ", "cargo run --release -- "];
const NEED_DISCORD: [&str; 2] = ["serve", "health"];

#[derive(Default)]
struct Page {
    examples: Vec<Example>,
    roster: String,
    anchors: Vec<String>,
    links: Vec<String>,
}

struct Example {
    command: String,
    shown: Option<String>,
}

impl Page {
    fn read(path: &Path) -> Self {
        let text = fs::read_to_string(path).unwrap();
        let mut page = Self::default();
        let mut language: Option<&str> = None;
        for line in text.lines().map(str::trim) {
            match (language, line.strip_prefix("```")) {
                (None, Some(name)) => language = Some(name),
                (Some(_), Some(_)) => language = None,
                (Some("csv"), None) => page.roster.extend([line, "\n"]),
                (Some("rust"), None) => {}
                (Some(_), None) => page.read_code(line),
                (None, None) => page.read_prose(line),
            }
        }
        page
    }

    fn read_code(&mut self, code: &str) {
        let is_slash = code.starts_with('/') && code.contains(':');
        let is_terminal = after_program(code).is_some_and(|rest| !NEED_DISCORD.contains(&rest));
        if is_slash || is_terminal {
            self.examples.push(Example { command: code.to_owned(), shown: None });
        } else if let Some(shown) = code.strip_prefix("→ ") {
            let example = self.examples.last_mut().expect("an answer needs an example");
            assert!(example.shown.replace(shown.to_owned()).is_none(), "no example for: {code}");
        }
    }

    fn read_prose(&mut self, line: &str) {
        assert!(line.matches('`').count().is_multiple_of(2), "a code span is wrapped: {line}");
        for code in line.split('`').skip(1).step_by(2) {
            self.read_code(code);
        }
        if line.starts_with('#') {
            let title = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
            self.anchors.push(title.replace(|it: char| !it.is_alphanumeric() && it != '-', ""));
        }
        for (open, close) in [("](", ')'), ("src=\"", '"')] {
            let links = line.split(open).skip(1).filter_map(|rest| rest.split(close).next());
            self.links.extend(links.filter(|link| !link.contains("://")).map(str::to_owned));
        }
    }
}

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    docs.chain([root.join("README.md")]).collect()
}

fn after_program(code: &str) -> Option<&str> {
    PROGRAMS.into_iter().find_map(|program| code.strip_prefix(program))
}

fn run(folder: &Path, arguments: &[String]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oddjutant"));
    command.args(arguments).current_dir(folder).env("ODDJUTANT_DB", "store.db").output().unwrap()
}

/// Splits at spaces, except inside double quotes.
fn words(line: &str) -> Vec<String> {
    let parts = line.split('"').zip([false, true].into_iter().cycle());
    let words =
        parts.flat_map(
            |(part, is_quoted)| {
                if is_quoted { vec![part] } else { part.split_whitespace().collect() }
            },
        );
    words.map(str::to_owned).collect()
}

/// A slash command as terminal arguments. The command's `--help` says how each option is given.
fn slash_arguments(folder: &Path, slash: &str) -> Vec<String> {
    let request: Request = slash.parse().unwrap();
    let help = run(folder, &words(&format!("{} --help", request.command()))).stdout;
    let help = String::from_utf8(help).unwrap();
    let lists = |word: &str| help.split_whitespace().any(|it| it.trim_matches(['[', ']']) == word);
    let mut arguments = words(request.command());
    for (name, value) in request.options() {
        let (flag, placeholder) = (format!("--{}", name.replace('_', "-")), name.to_uppercase());
        let takes_value = lists(&format!("<{placeholder}>")) || lists(&placeholder);
        arguments.push(match (lists(&flag), takes_value) {
            (true, true) => format!("{flag}={value}"),
            (true, false) if value == "true" => flag,
            (false, true) => value.to_owned(),
            _ => panic!("{slash}: a terminal cannot take `{name}:{value}`"),
        });
    }
    arguments
}

fn check(folder: &Path, Example { command, shown }: &Example) {
    let arguments = after_program(command).map_or_else(|| slash_arguments(folder, command), words);
    let ran = run(folder, &arguments);
    let printed = match ran.status.code() {
        Some(0) => String::from_utf8_lossy(&ran.stdout).into_owned(),
        Some(2) if shown.is_some() => format!("Refused: {}", String::from_utf8_lossy(&ran.stderr)),
        _ => panic!("{command}: {}", String::from_utf8_lossy(&ran.stderr)),
    };
    if let Some(shown) = shown {
        assert_eq!(printed.lines().next(), Some(shown.as_str()), "{command}");
    }
}

#[test]
fn every_example_runs_and_prints_what_its_page_shows() {
    let mut examples: Vec<Example> = Vec::new();
    for path in pages() {
        let page = Page::read(&path);
        let temporary = TempDir::new().unwrap();
        let folder = temporary.path();
        fs::create_dir_all(folder.join("docs/charts")).unwrap();
        fs::write(folder.join("roster.csv"), &page.roster).unwrap();
        // This makes an empty store, for `backup` to copy.
        assert!(run(folder, &words("defaults --duel-edition unset")).status.success());
        for example in &page.examples {
            check(folder, example);
        }
        examples.extend(page.examples);
    }
    let answers = examples.iter().filter(|example| example.shown.is_some()).count();
    assert!(examples.len() >= 50 && answers >= 35, "{} and {answers}", examples.len());
}

#[test]
fn every_relative_link_and_anchor_resolves() {
    let mut links = 0;
    for path in pages() {
        for link in Page::read(&path).links {
            let (file, anchor) = link.split_once('#').unwrap_or((link.as_str(), ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = || Page::read(&target).anchors.iter().any(|it| it == anchor);
            let resolves = target.exists() && (anchor.is_empty() || has_anchor());
            assert!(resolves, "{}: {link}", path.display());
            links += 1;
        }
    }
    assert!(links >= 50, "{links}");
}
