//! Imports point only one way. `docs/architecture.md` says why.

mod imports;

use std::{
    fs,
    path::{Path, PathBuf},
};

use self::imports::Imports;

/// Each may import only those before it.
const LAYERS: &[&str] = &[
    "english",
    "progress",
    "rng",
    "files",
    "folders",
    "fonts",
    "model",
    "rules",
    "knowledge",
    "planning",
    "resolver",
    "film",
    "ron_file",
    "scenario",
    "game",
    "ai",
    "art",
    "audio",
    "launch",
    "cli",
    "app",
    "harness",
];

/// The window's services. Each may import only those before it.
const SERVICES: &[&str] = &[
    "states",
    "frame",
    "background",
    "theme",
    "notices",
    "input",
    "settings",
    "widgets",
    "renderer",
    "board",
    "host",
    "context",
    "dialogs",
    "hud",
    "playback",
    "window",
];

/// A screen may import any service, and no other screen.
const SCREENS: &[&str] = &[
    "loading",
    "menu",
    "handover",
    "deployment",
    "plotting",
    "post",
    "reactive",
    "replay",
    "debrief",
    "editor",
];

/// A ban that the order of the layers does not imply.
struct Ban {
    importer: &'static str,
    imported: &'static str,
    except: &'static [&'static str],
}

const BANS: &[Ban] = &[
    Ban::outright("resolver::wego", "resolver::reactive"),
    Ban::outright("resolver::reactive", "resolver::wego"),
    Ban::outright("app", "cli"),
    // Only the host holds the game, so no panel can show what its side does not know.
    Ban::outright("app", "resolver"),
    Ban {
        importer: "app",
        imported: "game",
        except: &["app::host"],
    },
    Ban::outright("film", "resolver"),
    Ban::outright("art", "resolver"),
    Ban::outright("art", "game"),
    // The computer gets a view. It resolves only positions that it has made up from that.
    Ban {
        importer: "ai",
        imported: "resolver",
        except: &["ai::rehearsal"],
    },
    Ban {
        importer: "ai",
        imported: "game",
        except: &["ai::self_play"],
    },
];

impl Ban {
    const fn outright(importer: &'static str, imported: &'static str) -> Self {
        Self {
            importer,
            imported,
            except: &[],
        }
    }

    fn covers(&self, importer: &[String], imported: &[String]) -> bool {
        is_inside(importer, self.importer)
            && is_inside(imported, self.imported)
            && !self.except.iter().any(|it| is_inside(importer, it))
    }
}

fn is_inside(path: &[String], module: &str) -> bool {
    path.starts_with(&segments(module))
}

fn segments(path: &str) -> Vec<String> {
    path.split("::").map(str::to_owned).collect()
}

fn place(list: &[&str], name: Option<&String>) -> Option<usize> {
    list.iter()
        .position(|entry| name.is_some_and(|it| it == entry))
}

/// A name that is in no list is refused, so that a new folder has to be given its place.
fn is_in_order(list: &[&str], importer: Option<&String>, imported: Option<&String>) -> bool {
    match (place(list, importer), place(list, imported)) {
        (Some(importer), Some(imported)) => imported <= importer,
        _ => false,
    }
}

fn is_allowed_in_the_window(importer: Option<&String>, imported: Option<&String>) -> bool {
    if importer.is_none() {
        // `app` itself puts the services and the screens together.
        true
    } else if place(SCREENS, importer).is_some() {
        imported == importer || place(SERVICES, imported).is_some()
    } else {
        is_in_order(SERVICES, importer, imported)
    }
}

fn is_allowed(importer: &[String], imported: &[String]) -> bool {
    // A glob would bring in names that cannot be followed.
    let is_glob_of_ours = imported.last().is_some_and(|last| last == "*")
        && !imported.iter().any(|segment| segment == "prelude");
    let is_within_the_window = is_inside(importer, "app") && is_inside(imported, "app");
    !is_glob_of_ours
        && is_in_order(LAYERS, importer.first(), imported.first())
        && (!is_within_the_window || is_allowed_in_the_window(importer.get(1), imported.get(1)))
        && !BANS.iter().any(|ban| ban.covers(importer, imported))
}

fn breaches(imports: &Imports) -> Vec<String> {
    let mut breaches = Vec::new();
    for (module, named) in imports.by_module() {
        for path in named {
            if !module.is_empty() && !is_allowed(module, &path) {
                breaches.push(format!("{} uses {}", module.join("::"), path.join("::")));
            }
        }
    }
    breaches
}

struct SourceFile {
    module: Vec<String>,
    code: String,
}

/// Every file of the library that is not a test.
fn source_files() -> Vec<SourceFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    for path in paths_under(&root) {
        let relative = path.strip_prefix(&root).unwrap().with_extension("");
        let mut module: Vec<String> = relative.iter().map(|it| it.display().to_string()).collect();
        module.retain(|name| !["mod", "lib", "main", "window_main"].contains(&name.as_str()));
        if !module.iter().any(|name| name == "tests") {
            let code = fs::read_to_string(&path).unwrap();
            files.push(SourceFile { module, code });
        }
    }
    files
}

fn paths_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            paths.extend(paths_under(&path));
        } else if path.extension() == Some("rs".as_ref()) {
            paths.push(path);
        }
    }
    paths
}

/// The files in which one of these spellings occurs, white space aside.
fn files_with(spellings: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for file in source_files() {
        let without_tests = file.code.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code: String = without_tests.split_whitespace().collect();
        for spelling in spellings {
            if code.contains(spelling) {
                found.push(format!("{} has {spelling}", file.module.join("::")));
            }
        }
    }
    found
}

#[test]
fn imports_point_only_one_way() {
    let mut imports = Imports::default();
    for file in source_files() {
        imports.read(&file.module, &file.code);
    }
    let breaches = breaches(&imports);
    assert!(breaches.is_empty(), "{breaches:#?}");
}

#[test]
fn every_module_is_in_the_file_that_its_path_names() {
    let found = files_with(&["#[path=", "include!(", "externcrateself"]);
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_rule_set_is_never_tested_as_a_boolean() {
    let found = files_with(&[
        "reactive().is_some",
        "reactive().is_none",
        "reactive_board().is_some",
        "reactive_board().is_none",
        "==RuleSet::",
        "!=RuleSet::",
        "letRuleSet::",
        ",RuleSet::Wego)",
        ",RuleSet::Reactive(_))",
    ]);
    assert!(found.is_empty(), "{found:#?}");
}

fn breaches_in(files: &[(&str, &str)]) -> Vec<String> {
    let mut imports = Imports::default();
    for (module, code) in files {
        imports.read(&segments(module), code);
    }
    breaches(&imports)
}

#[test]
fn a_breach_is_found_however_it_is_spelt() {
    let spellings = [
        "use crate::{model::Hex, game::{self, Game}};",
        "use super::super::game::Game as Harmless;",
        "use crate as root; fn f(_: root::game::Game) {}",
        "fn f() { println!(\"{}\", crate::game::fresh_seed()); }",
        "mod inner { use super::super::super::game::Game; }",
        "use crate::*;",
        "use crate::app::plotting::PlottingScreen;",
    ];
    for code in spellings {
        assert!(!breaches_in(&[("app::board", code)]).is_empty(), "{code}");
    }
}

#[test]
fn an_alias_in_another_module_hides_nothing() {
    let screen = ("app::menu", "use crate::scenario::Deployment;");
    for alias in [
        "pub use crate::resolver::Position as Deployment;",
        "use crate::resolver::Position; pub type Deployment = Box<Position>;",
    ] {
        assert_eq!(
            breaches_in(&[screen, ("scenario", alias)]),
            ["app::menu uses resolver::Position"]
        );
    }
    assert!(breaches_in(&[screen, ("scenario", "pub struct Deployment;")]).is_empty());
}

#[test]
fn comments_strings_and_tests_are_not_imports() {
    let code = "// crate::game::Game\nconst A: &str = \"crate::game::Game\";\n\
                #[cfg(test)] mod tests { use crate::game::Game; }";
    assert!(breaches_in(&[("app::board", code)]).is_empty());
}
