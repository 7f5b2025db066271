//! The source's imports follow the layers in docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A module may import only from earlier rows.
const LAYERS: &[&[&str]] = &[
    &["base"],
    &["linalg", "params"],
    &["algorithms", "table"],
    &["io", "preprocessing"],
    &["diagnostics"],
    &["methods"],
    &["fit"],
    &["export"],
    &["workspace"],
    &["wasm"],
];

fn get_source_directory() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Returns the path within `src`, and the code without comments, of every Rust file under `directory`.
fn read_sources(directory: &Path) -> Vec<(PathBuf, String)> {
    let mut sources = Vec::new();
    for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            sources.extend(read_sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
            sources.push((path.strip_prefix(get_source_directory()).unwrap().to_owned(), code));
        }
    }
    sources
}

/// Returns the path segments that directly follow `prefix` in `code`, also inside a `{...}` list.
fn find_imports<'a>(code: &'a str, prefix: &str) -> BTreeSet<&'a str> {
    let take_identifier =
        |text: &'a str| text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
    let mut imports = BTreeSet::new();
    for rest in code.split(prefix).skip(1) {
        let Some(list) = rest.strip_prefix('{') else {
            imports.insert(take_identifier(rest));
            continue;
        };
        imports.insert(take_identifier(list));
        let mut depth = 1;
        for (index, character) in list.char_indices() {
            match character {
                '{' => depth += 1,
                '}' if depth == 1 => break,
                '}' => depth -= 1,
                ',' if depth == 1 => _ = imports.insert(take_identifier(&list[index + 1..])),
                _ => {}
            }
        }
    }
    imports.remove("");
    imports
}

fn find_layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|modules| modules.contains(&module))
}

#[test]
fn find_imports_reads_paths_and_nested_lists() {
    let code = "use crate::a::B; use crate::{c::{d, e}, f,\n}; let x = crate::g::h();";
    assert_eq!(find_imports(code, "crate::"), BTreeSet::from(["a", "c", "f", "g"]));
}

#[test]
fn modules_import_only_from_lower_layers() {
    for (path, code) in read_sources(&get_source_directory()).iter().filter(|(path, _)| path != Path::new("lib.rs")) {
        let module = path.iter().next().unwrap().to_str().unwrap();
        let layer = find_layer(module).unwrap_or_else(|| panic!("{path:?} is in no layer"));
        for import in find_imports(code, "crate::") {
            let is_allowed =
                import == module || find_layer(import).is_some_and(|imported_layer| imported_layer < layer);
            assert!(is_allowed, "{path:?} imports crate::{import}");
        }
        let leaves_module =
            code.contains("super::super") || (path.ends_with(format!("{module}/mod.rs")) && code.contains("super::"));
        assert!(!leaves_module, "{path:?} must import other modules through crate::");
        assert!(module == "linalg" || !code.contains("faer::"), "{path:?} uses faer");
        assert!(module == "wasm" || !code.contains("wasm_bindgen"), "{path:?} uses wasm-bindgen");
    }
}

#[test]
fn algorithm_directories_have_no_import_cycle() {
    let mut imports_by_directory = BTreeMap::<String, BTreeSet<String>>::new();
    for (path, code) in read_sources(&get_source_directory().join("algorithms")) {
        let directory = path.iter().nth(1).unwrap().to_str().unwrap();
        let imports = find_imports(&code, "crate::algorithms::").into_iter().filter(|import| *import != directory);
        imports_by_directory.entry(directory.into()).or_default().extend(imports.map(String::from));
    }
    // Repeatedly removing the directories that import no remaining one leaves only cycles.
    while let Some(leaf) = imports_by_directory
        .iter()
        .find(|(_, imports)| imports.iter().all(|import| !imports_by_directory.contains_key(import)))
        .map(|(directory, _)| directory.clone())
    {
        imports_by_directory.remove(&leaf);
    }
    assert!(imports_by_directory.is_empty(), "{imports_by_directory:#?}");
}
