//! Holds the modules' imports to the table in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: PathBuf) -> Vec<String> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension != "rs") => Vec::new(),
        Err(_) => vec![fs::read_to_string(path.with_extension("rs")).unwrap()],
    }
}

/// Whether a path in the code begins so.
fn names(code: &str, path: &str) -> bool {
    code.match_indices(path).any(|(at, _)| {
        !code[..at].ends_with(|letter: char| letter.is_alphanumeric() || ":_".contains(letter))
    })
}

#[test]
fn modules_use_only_what_the_architecture_allows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with("| Module |"))
        .skip(2)
        .take_while(|line| line.starts_with('|'));
    let rows: Vec<(&str, Vec<&str>)> = table
        .map(|row| row.split('|').map(str::trim).collect::<Vec<_>>())
        .map(|cells| (cells[1].trim_matches('`'), cells[3].split(", ").collect()))
        .collect();
    let library = fs::read_to_string(root.join("src/lib.rs")).unwrap();
    assert_eq!(rows.len(), library.matches("mod ").count(), "every module has a row");

    for (module, allowed) in &rows {
        let code = sources(root.join("src").join(module)).concat();
        assert!(
            !code.contains("crate::{"),
            "{module}: import one module a line, so that this test can read it"
        );
        let modules = rows.iter().map(|row| (row.0, format!("crate::{}", row.0)));
        for (name, path) in modules.chain(
            ["bake", "bench", "blit", "engine", "sim", "synth"].map(|name| (name, format!("{name}::"))),
        ) {
            assert!(
                name == *module || allowed.contains(&name) || !names(&code, &path),
                "{module} must not use {name}"
            );
        }
    }
}
