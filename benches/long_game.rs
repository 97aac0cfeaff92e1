//! What the commands cost late in a long game, beside what they cost early, for
//! `docs/performance.md`.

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

fn write(folder: &Path, name: &str, bytes: &[u8]) {
    fs::write(folder.join(name), bytes).expect("it can be written");
}

/// The median time from the start of the first command to the end of the last.
fn measure(save: &[u8], commands: &[&str]) -> Duration {
    let temporary = tempfile::tempdir().expect("there is a temporary folder");
    let folder = temporary.path();
    write(folder, "game.save", save);
    for side in ["blue", "red"] {
        let advise = format!("advise game.save --side {side} --level easy");
        write(folder, &format!("{side}.ron"), &hexreel(folder, &advise));
    }
    let mut times = Vec::new();
    for _ in 0..RUNS {
        write(folder, "game.save", save);
        let began = Instant::now();
        for words in commands {
            hexreel(folder, words);
        }
        times.push(began.elapsed());
    }
    times.sort();
    times[RUNS / 2]
}

fn compare(name: &str, commands: &[&str], early_save: &[u8], late_save: &[u8]) {
    let early = measure(early_save, commands);
    let late = measure(late_save, commands);
    let ratio = late.as_secs_f64() / early.as_secs_f64();
    println!("{name}: {early:.1?} early, {late:.1?} late, {ratio:.2} times");
}

fn megabytes(bytes: &[u8]) -> f64 {
    bytes.len() as f64 / 1e6
}

fn main() {
    let saves = saves_of_a_long_game();
    println!(
        "save: {:.2} MB on turn 1, {:.2} MB on turn 135",
        megabytes(&saves.turn_1),
        megabytes(&saves.turn_135)
    );
    compare("show", SHOW, &saves.turn_1, &saves.turn_135);
    // Turn 1 has no film yet.
    compare("film", FILM, &saves.turn_2, &saves.turn_135);
    compare(
        "the first order",
        FIRST_ORDER,
        &saves.turn_1,
        &saves.turn_135,
    );
    compare("both orders", BOTH_ORDERS, &saves.turn_1, &saves.turn_135);
}
