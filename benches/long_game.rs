//! What the commands cost late in a long game, beside what they cost early, for `docs/performance.md`.

use std::{
    fs,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use hexreel::harness::saves_of_a_long_game;

const RUNS: usize = 31;

const SHOW: &[&str] = &["show game.save --side blue --json"];
const FILM: &[&str] = &["film game.save --side blue --json"];
const FIRST_ORDER: &[&str] = &["order game.save --side blue blue.ron"];
const BOTH_ORDERS: &[&str] = &[
    "order game.save --side blue blue.ron",
    "order game.save --side red red.ron",
];

fn hexreel(folder: &Path, words: &str) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexreel"));
    let done = command
        .args(words.split(' '))
        .current_dir(folder)
        .output()
        .expect("the binary runs");
    assert!(
        done.status.success(),
        "{words}: {}",
        String::from_utf8_lossy(&done.stderr)
    );
    done.stdout
}

/// The median time from the start of the first command to the end of the last.
fn measure(save: &[u8], commands: &[&str]) -> Duration {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let write = |name: &str, bytes: &[u8]| {
        fs::write(folder.path().join(name), bytes).expect("it can be written")
    };
    write("game.save", save);
    for side in ["blue", "red"] {
        let advice = hexreel(
            folder.path(),
            &format!("advise game.save --side {side} --level easy"),
        );
        write(&format!("{side}.ron"), &advice);
    }
    let mut times = Vec::new();
    for _ in 0..RUNS {
        write("game.save", save);
        let began = Instant::now();
        for words in commands {
            hexreel(folder.path(), words);
        }
        times.push(began.elapsed());
    }
    times.sort();
    times[RUNS / 2]
}

fn main() {
    let [first, second, late] = saves_of_a_long_game();
    println!(
        "save: {:.2} MB on turn 1, {:.2} MB on turn 135",
        first.len() as f64 / 1e6,
        late.len() as f64 / 1e6
    );
    // Turn 1 has no film yet.
    let tasks = [
        ("show", SHOW, &first),
        ("film", FILM, &second),
        ("the first order", FIRST_ORDER, &first),
        ("both orders", BOTH_ORDERS, &first),
    ];
    for (name, commands, early) in tasks {
        let before = measure(early, commands);
        let after = measure(&late, commands);
        println!(
            "{name}: {before:.1?} early, {after:.1?} late, {:.2} times",
            after.as_secs_f64() / before.as_secs_f64()
        );
    }
}
