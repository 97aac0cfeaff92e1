//! What the commands cost late in a long game, beside what they cost early, for `docs/performance.md`.

use std::{
    fs,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use hexreel::harness::early_and_late_saves;

const RUNS: usize = 31;

/// Each is timed whole, from the start of its first process to the end of its last.
const TASKS: [(&str, &[&str]); 4] = [
    ("show", &["show game.save --side blue --json"]),
    ("film", &["film game.save --side blue --json"]),
    ("the first order", &["order game.save --side blue blue.ron"]),
    ("both orders", &["order game.save --side blue blue.ron", "order game.save --side red red.ron"]),
];

fn hexreel(folder: &Path, words: &str) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexreel"));
    let done = command.args(words.split(' ')).current_dir(folder).output().expect("the binary runs");
    assert!(done.status.success(), "{words}: {}", String::from_utf8_lossy(&done.stderr));
    done.stdout
}

/// The median time of each task on one save.
fn measure(save: &[u8]) -> [Duration; TASKS.len()] {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).expect("it can be written");
    write("game.save", save);
    for side in ["blue", "red"] {
        write(&format!("{side}.ron"), &hexreel(folder.path(), &format!("advise game.save --side {side} --level easy")));
    }
    TASKS.map(|(_, commands)| {
        let mut times = [(); RUNS].map(|()| {
            write("game.save", save);
            let began = Instant::now();
            for words in commands {
                hexreel(folder.path(), words);
            }
            began.elapsed()
        });
        times.sort();
        times[RUNS / 2]
    })
}

fn main() {
    let [early_save, late_save] = early_and_late_saves();
    println!("save: {:.2} MB early, {:.2} MB late", early_save.len() as f64 / 1e6, late_save.len() as f64 / 1e6);
    let early = measure(&early_save);
    let late = measure(&late_save);
    for (index, (name, _)) in TASKS.iter().enumerate() {
        let ratio = late[index].as_secs_f64() / early[index].as_secs_f64();
        println!("{name}: {:.1?} early, {:.1?} late, {ratio:.2} times", early[index], late[index]);
    }
}
