//! The shape of the Rust source: no files that import each other in a circle, and no code outside the
//! parts that asks a level what it is made of.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use syn::visit::Visit;

const ROOTS: [&str; 9] = [
    "src/lib.rs",
    "src/bin/fogline/main.rs",
    "playground/src/lib.rs",
    "bench/src/main.rs",
    "bindings/bevy/src/lib.rs",
    "bindings/c/src/lib.rs",
    "bindings/npm/src/lib.rs",
    "bindings/wasm/src/lib.rs",
    "bindings/worker/src/lib.rs",
];

/// A module's or an item's path.
type Names = Vec<String>;
type Graph = BTreeMap<Names, BTreeSet<Names>>;

/// What one file declares and mentions, outside its tests.
#[derive(Default)]
struct Module {
    file: PathBuf,
    children: Vec<String>,
    /// What each imported name stands for.
    aliases: BTreeMap<String, Names>,
    /// The paths in its code and its private imports. A re-export depends on nothing.
    paths: Vec<Names>,
    /// The methods that it calls.
    methods: BTreeSet<String>,
}

impl Module {
    fn import(&mut self, mut path: Names, tree: &syn::UseTree, is_private: bool) {
        let (name, alias) = match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree, is_private);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(path.clone(), tree, is_private));
            }
            syn::UseTree::Glob(_) => return self.paths.push(path),
            syn::UseTree::Name(it) => (&it.ident, None),
            syn::UseTree::Rename(it) => (&it.ident, Some(it.rename.to_string())),
        };
        path.extend((name != "self").then(|| name.to_string()));
        self.aliases.insert(alias.unwrap_or(path[path.len() - 1].clone()), path.clone());
        self.paths.extend(is_private.then_some(path));
    }
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        // Inline modules are tests, and so is one that is borrowed by its path.
        if item.content.is_none() && !item.attrs.iter().any(|attribute| attribute.path().is_ident("path")) {
            self.children.push(item.ident.to_string());
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(Vec::new(), &item.tree, matches!(item.vis, syn::Visibility::Inherited));
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let names: Names = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        // A lone name in lower case is a variable, or a function that an import has listed already.
        if names.len() > 1 || names[0].starts_with(char::is_uppercase) {
            self.paths.push(names);
        }
        syn::visit::visit_path(self, path);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.methods.insert(call.method.to_string());
        syn::visit::visit_expr_method_call(self, call);
    }
}

struct Crate(BTreeMap<Names, Module>);

impl Crate {
    fn read(root: &Path) -> Self {
        let (mut modules, mut left) = (BTreeMap::new(), vec![(Names::new(), root.to_owned())]);
        while let Some((name, file)) = left.pop() {
            let mut module = Module { file: file.clone(), ..Module::default() };
            module.visit_file(&syn::parse_file(&std::fs::read_to_string(&file).unwrap()).unwrap());
            for child in &module.children {
                let name = [&name[..], std::slice::from_ref(child)].concat();
                let folder = root.with_file_name(name.join("/"));
                left.push((
                    name,
                    if folder.is_dir() { folder.join("mod.rs") } else { folder.with_extension("rs") },
                ));
            }
            modules.insert(name, module);
        }
        Self(modules)
    }

    /// The module that defines what `path` names in the module `from`, through any re-exports. A name
    /// from another crate resolves to the module that mentions it.
    fn resolve(&self, from: &[String], path: &[String]) -> Names {
        let (Some((first, rest)), module) = (path.split_first(), &self.0[from]) else { return from.into() };
        match first.as_str() {
            "crate" => self.resolve(&[], rest),
            "super" => self.resolve(&from[..from.len() - 1], rest),
            "self" => self.resolve(from, rest),
            _ if module.children.contains(first) => self.resolve(&[from, &path[..1]].concat(), rest),
            _ => match module.aliases.get(first).filter(|alias| alias[0] != *first) {
                Some(alias) => self.resolve(from, &[alias, rest].concat()),
                None => from.into(),
            },
        }
    }

    /// What each module uses, with modules deeper than `depth` counted as their folder.
    fn graph(&self, depth: usize) -> Graph {
        let (mut graph, shorten) = (Graph::new(), |name: &[String]| name[..name.len().min(depth)].to_vec());
        for (name, module) in &self.0 {
            let used = module.paths.iter().map(|path| shorten(&self.resolve(name, path)));
            graph.entry(shorten(name)).or_default().extend(used.filter(|used| *used != shorten(name)));
        }
        graph
    }
}

/// The edges that lie on a circle or between two: what is left once every dead end and every start is removed.
fn circles(mut graph: Graph) -> Vec<String> {
    loop {
        let (before, used) = (graph.clone(), graph.values().flatten().cloned().collect::<BTreeSet<_>>());
        graph.values_mut().for_each(|edges| edges.retain(|to| before.contains_key(to)));
        graph.retain(|from, edges| !edges.is_empty() && used.contains(from));
        if graph == before {
            let edges = graph.iter().flat_map(|(from, edges)| edges.iter().map(move |to| (from, to)));
            return edges.map(|(from, to)| format!("{} -> {}", from.join("::"), to.join("::"))).collect();
        }
    }
}

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn no_files_and_no_folders_import_each_other_in_a_circle() {
    let mut found = Vec::new();
    for root in ROOTS {
        let source = Crate::read(&checkout().join(root));
        found.extend(
            [usize::MAX, 1]
                .into_iter()
                .flat_map(|depth| circles(source.graph(depth)))
                .map(|it| format!("{root}: {it}")),
        );
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_circle_through_a_re_export_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("lib.rs", "mod a; mod b; pub use a::A;");
    write("a.rs", "pub struct A(super::b::B);");
    write("b.rs", "pub struct B;");
    let found = || circles(Crate::read(&folder.path().join("lib.rs")).graph(usize::MAX));
    assert_eq!(found(), [""; 0]);
    write("b.rs", "use crate::A; pub struct B(Box<A>);");
    assert_eq!(found(), ["a -> b", "b -> a"]);
}

#[test]
fn only_the_parts_ask_what_a_level_is_made_of() {
    let is_question =
        |method: &&String| ["heightfield", "walls", "wall_top", "mesh"].contains(&method.as_str());
    let modules = ROOTS.iter().flat_map(|root| Crate::read(&checkout().join(root)).0.into_values());
    let askers: Vec<_> =
        modules.filter(|it| it.methods.iter().any(|it| is_question(&it))).map(|it| it.file).collect();
    let (parts, others): (Vec<_>, Vec<_>) =
        askers.iter().partition(|file| file.iter().any(|folder| folder == "parts"));
    assert!(!parts.is_empty() && others.is_empty(), "{others:#?}");

    for file in
        std::fs::read_dir(checkout().join("shaders/fog/sight")).unwrap().map(|entry| entry.unwrap().path())
    {
        let source = std::fs::read_to_string(&file).unwrap();
        for prefix in ["plane_", "terrain_", "grid_", "triangles_"] {
            assert!(!source.contains(prefix), "{file:?} calls {prefix}");
        }
    }
}
