//! The real window under Xvfb, played with real clicks. `scripts/test` installs what these need and runs them.
#![cfg(all(feature = "gui", target_os = "linux"))]

mod common;

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use common::Sandbox;
use serde_json::{Value, json};

/// Generous, since a software renderer on a busy machine is slow, but well short of the minute after which a sleeping
/// window wakes by itself and hides a missed frame.
const PATIENCE: Duration = Duration::from_secs(40);

type Pixel = (i32, i32);

const YELLOW: [u8; 3] = [0xff, 0xc2, 0x3d];
const CURTAIN_BUTTON: Pixel = (470, 461);
const PANEL_BUTTON: Pixel = (1000, 687);
/// In the Undo button, which is lit once there is an order to take back.
const UNDO: Pixel = (985, 648);
const LIT: [u8; 3] = [0x35, 0x3e, 0x49];

/// A map of 7 by 5 hexes, which the window of 1280 by 720 shows whole.
const DUEL: &str = r#"Scenario(
    format: 1, name: "Duel", rules: Wego, turns: 2, dice: Fixed(6),
    map: (rows: [".......", ".......", ".......", ".......", "......."]),
    sides: [
        (id: "blue", units: [(id: "tanks", kind: Armour, at: (2, 2), attack: 20)]),
        (id: "red", units: [(id: "rifles", kind: Infantry, at: (3, 2), dug_in: true), (id: "scouts", kind: Recon, at: (6, 0))]),
    ],
)"#;

fn hex(column: i32, row: i32) -> Pixel {
    (482 + (column - 3) * 75, 359 + (row - 2) * 87 + column % 2 * 43)
}

/// Ends with the test, whether that passes or not.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Window {
    sandbox: Sandbox,
    display: String,
    _processes: [Process; 2],
}

impl Window {
    fn open(scenario: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped());
        let mut server = Process(server.spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (sandbox, display) = (Sandbox::new(), format!(":{number}"));
        let game = sandbox
            .write("scenario.ron", scenario)
            .command("play scenario.ron")
            .env("DISPLAY", &display)
            .spawn()
            .unwrap();
        Self { sandbox, display, _processes: [Process(game), server] }
    }

    fn tool(&self, program: &str, words: &str) -> Vec<u8> {
        let done = Command::new(program).args(words.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        assert!(done.status.success(), "{program} {words}: {}", String::from_utf8_lossy(&done.stderr));
        done.stdout
    }

    fn pixels(&self, geometry: &str) -> Vec<u8> {
        self.tool("import", &format!("-silent -window root -crop {geometry} -depth 8 rgb:-"))
    }

    fn wait_until<T>(&self, what: &str, look: impl Fn() -> Option<T>) -> T {
        let began = Instant::now();
        loop {
            if let Some(found) = look() {
                return found;
            }
            assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
            sleep(Duration::from_millis(100));
        }
    }

    fn wait_for(&self, (x, y): Pixel, colour: [u8; 3]) {
        let is_close = |pixel: Vec<u8>| pixel.iter().zip(colour).all(|(got, wanted)| got.abs_diff(wanted) <= 3);
        self.wait_until(&format!("{colour:?} at {x}, {y}"), || {
            is_close(self.pixels(&format!("1x1+{x}+{y}"))).then_some(())
        });
    }

    /// The pointer leaves at once, so that the window hears of the click and the leaving in one frame.
    fn click(&self, (x, y): Pixel, button: &str) {
        let click = format!("mousedown {button} mouseup {button}");
        self.tool("xdotool", &format!("mousemove {x} {y} sleep 0.6 {click} mousemove 640 20 sleep 0.6"));
    }

    /// As a hand does it: at rest for so long that the window falls asleep, then down in one frame and up in another.
    fn click_after_a_rest(&self, (x, y): Pixel) {
        self.tool("xdotool", &format!("mousemove {x} {y} sleep 5 mousedown 1 sleep 0.15 mouseup 1 sleep 0.6"));
    }

    fn press_yellow(&self, button: Pixel) {
        self.wait_for(button, YELLOW);
        self.click(button, "1");
    }

    fn order(&self, unit: Pixel, target: Pixel) {
        self.wait_for(PANEL_BUTTON, YELLOW);
        self.click(unit, "1");
        self.click(target, "3");
        self.wait_for(UNDO, LIT);
    }

    /// The truth in the autosave, once it fits a condition.
    fn saved(&self, is_ready: impl Fn(&Value) -> bool) -> Value {
        self.wait_until("the autosave", || {
            let mut saves = fs::read_dir(self.sandbox.path().join("saves")).ok()?.flatten().map(|entry| entry.path());
            fs::copy(
                saves.find(|path| path.extension().is_some_and(|it| it == "save"))?,
                self.sandbox.path().join("copy.save"),
            )
            .ok()?;
            Some(self.sandbox.json("show copy.save --json")).filter(&is_ready)
        })
    }
}

fn unit<'a>(shown: &'a Value, id: &str) -> &'a Value {
    shown["units"].as_array().unwrap().iter().find(|unit| unit["id"] == id).unwrap()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn two_players_plot_a_turn_with_the_mouse_and_watch_it() {
    let window = Window::open(DUEL);
    window.wait_for(CURTAIN_BUTTON, YELLOW);
    window.click_after_a_rest(CURTAIN_BUTTON);
    window.order(hex(2, 2), hex(3, 2));
    window.press_yellow(PANEL_BUTTON);

    window.wait_for(CURTAIN_BUTTON, YELLOW);
    for beside_the_words in ["330x720+0+0", "330x720+950+0"] {
        let pixels = window.pixels(beside_the_words);
        assert!(pixels.chunks(3).all(|pixel| pixel == &pixels[..3]), "something shows through the curtain");
    }
    window.press_yellow(CURTAIN_BUTTON);
    window.order(hex(6, 0), hex(6, 2));
    window.press_yellow(PANEL_BUTTON);

    let shown = window.saved(|shown| shown["turn"] == 2);
    assert_eq!((&unit(&shown, "tanks")["at"], &unit(&shown, "tanks")["strength"]), (&json!([3, 2]), &json!(96)));
    assert_eq!((&unit(&shown, "rifles")["strength"], &unit(&shown, "scouts")["at"]), (&json!(80), &json!([6, 2])));

    // Through the film to the next turn's map, where the tanks are found in their new hex.
    window.press_yellow(CURTAIN_BUTTON);
    window.press_yellow(PANEL_BUTTON);
    window.order(hex(3, 2), hex(0, 4));
    window.press_yellow(PANEL_BUTTON);
    window.saved(|shown| shown["awaiting"] == json!(["red"]));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_window_resized_in_its_sleep_is_laid_out_again() {
    let window = Window::open(DUEL);
    window.press_yellow(CURTAIN_BUTTON);
    window.wait_for(PANEL_BUTTON, YELLOW);
    window.tool("xdotool", "sleep 5 search --name ^Hexreel windowsize 1080 620");
    window.wait_for((PANEL_BUTTON.0 - 200, PANEL_BUTTON.1 - 100), YELLOW);
}
