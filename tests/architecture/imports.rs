//! Which source file uses which, with re-exports followed to the file that defines each item.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};

/// The names from `crate` down, such as `["crate", "notation", "cursor"]`.
pub type Route = Vec<String>;
pub type Graph = BTreeMap<Route, BTreeSet<Route>>;

/// What one file says, outside its tests.
#[derive(Default)]
struct Source {
    /// Each name that a `use` brings in, and the path that it stands for.
    imports: BTreeMap<String, Route>,
    paths: Vec<Route>,
}

impl Source {
    fn add_use(&mut self, mut path: Route, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                self.add_use(path, &step.tree);
            }
            syn::UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.add_use(path.clone(), tree));
            }
            syn::UseTree::Glob(_) => self.paths.push(path),
            syn::UseTree::Name(syn::UseName { ident }) => {
                path.extend((ident != "self").then(|| ident.to_string()));
                self.import(path[path.len() - 1].clone(), path);
            }
            syn::UseTree::Rename(renamed) => {
                path.push(renamed.ident.to_string());
                self.import(renamed.rename.to_string(), path);
            }
        }
    }

    fn import(&mut self, name: String, path: Route) {
        self.paths.push(path.clone());
        self.imports.insert(name, path);
    }
}

impl Visit<'_> for Source {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Vec::new(), &item.tree);
    }

    fn visit_item_mod(&mut self, _tests: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|step| step.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

fn route(file: &Path) -> Route {
    let file = file.with_extension("");
    let names = file.iter().skip(1).map(|name| name.to_str().unwrap());
    let names = names.filter(|name| !["mod", "lib"].contains(name));
    ["crate"].into_iter().chain(names).map(str::to_owned).collect()
}

/// The file that defines what `path` names in the file `from`, and whether `path` is just that
/// file's module. `None` for another crate's item.
fn resolve(
    sources: &BTreeMap<Route, Source>,
    from: &Route,
    path: &[String],
) -> Option<(Route, bool)> {
    let mut at = from.clone();
    for (index, step) in path.iter().enumerate() {
        let child = [at.clone(), vec![step.clone()]].concat();
        let import = sources[&at]
            .imports
            .get(step)
            .filter(|import| import[0] != *step || sources.contains_key(&child));
        let is_last = index + 1 == path.len();
        match (step.as_str(), import) {
            ("crate", _) => at.truncate(1),
            ("super", _) => _ = at.pop(),
            ("self", _) => {}
            // A function may be re-exported under the name of its own module.
            _ if sources.contains_key(&child) && !(is_last && import.is_some()) => at = child,
            (_, Some(import)) => match resolve(sources, &at, import)? {
                (module, true) => at = module,
                item => return Some(item),
            },
            _ => return (index > 0).then_some((at, false)),
        }
    }
    Some((at, true))
}

pub fn graph() -> Graph {
    let is_source = |file: &PathBuf| {
        file.extension().is_some_and(|it| it == "rs") && !file.ends_with("tests.rs")
    };
    let read = |file: PathBuf| {
        let mut source = Source::default();
        source.visit_file(&syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap());
        (route(&file), source)
    };
    let sources: BTreeMap<_, _> =
        files("src".into()).into_iter().filter(is_source).map(read).collect();
    let edges = sources.iter().map(|(from, source)| {
        let found = source.paths.iter().filter_map(|path| resolve(&sources, from, path));
        let used = found.filter(|(to, is_module)| !is_module && to != from).map(|(to, _)| to);
        (from.clone(), used.collect())
    });
    edges.collect()
}
