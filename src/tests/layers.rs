//! Imports point only one way. `docs/architecture.md` says why.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// A folder under `src`, and the names that its code must not use as modules.
const FORBIDDEN: &[(&str, &[&str])] = &[
    (
        "model",
        &[
            "view",
            "rules",
            "scenario",
            "game",
            "rehearsal",
            "ai",
            "art",
            "cli",
            "app",
        ],
    ),
    (
        "view",
        &[
            "rules",
            "scenario",
            "game",
            "rehearsal",
            "ai",
            "art",
            "cli",
            "app",
        ],
    ),
    (
        "rules",
        &[
            "scenario",
            "game",
            "rehearsal",
            "ai",
            "art",
            "cli",
            "app",
            "fs",
        ],
    ),
    ("rules/wego", &["reactive"]),
    ("rules/reactive", &["wego"]),
    (
        "scenario",
        &["view", "game", "rehearsal", "ai", "art", "cli", "app"],
    ),
    (
        "rehearsal",
        &["scenario", "game", "ai", "art", "cli", "app"],
    ),
    ("game", &["rehearsal", "ai", "art", "cli", "app"]),
    ("ai", &["rules", "scenario", "game", "art", "cli", "app"]),
    (
        "art",
        &["rules", "scenario", "game", "rehearsal", "ai", "cli", "app"],
    ),
    ("cli", &["app"]),
    ("app", &["rules", "game"]),
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                sources(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

fn names_module(code: &str, module: &str) -> bool {
    let starts_a_word =
        |at: usize| !code[..at].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
    code.match_indices(&format!("{module}::"))
        .any(|(at, _)| starts_a_word(at) && !code[..at].ends_with("bevy::"))
}

#[test]
fn imports_point_only_downward() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut breaches = Vec::new();
    for (layer, forbidden) in FORBIDDEN {
        let is_exempt = |path: &PathBuf| {
            path.starts_with(root.join("app/host"))
                || path.ends_with("tests.rs")
                || path
                    .parent()
                    .is_some_and(|folder| folder.ends_with("tests"))
        };
        for path in sources(&root.join(layer))
            .into_iter()
            .filter(|path| !is_exempt(path))
        {
            let code = fs::read_to_string(&path).unwrap();
            let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
            breaches.extend(
                forbidden
                    .iter()
                    .filter(|module| names_module(code, module))
                    .map(|module| format!("{} uses {module}", path.display())),
            );
        }
    }
    assert_eq!(breaches, Vec::<String>::new());
}

#[test]
fn the_scan_finds_an_import() {
    assert!(names_module(
        "use crate::{model::Hex, rules::Position};",
        "rules"
    ));
    assert!(!names_module("use crate::side_view::SideView;", "view"));
}
