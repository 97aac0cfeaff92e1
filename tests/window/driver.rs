//! A display of its own for each test, and the hands and eyes to use it.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, ExitStatus, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::Value;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

use crate::common::Sandbox;

/// Generous, since a software renderer on a busy machine is slow, but well short of the minute after which a sleeping
/// window wakes by itself and hides a missed frame.
const PATIENCE: Duration = Duration::from_secs(40);

pub type Pixel = (i32, i32);

pub const YELLOW: [u8; 3] = [0xff, 0xc2, 0x3d];
pub const CURTAIN_BUTTON: Pixel = (470, 461);
pub const PANEL_BUTTON: Pixel = (1000, 687);
/// In the Undo button, which is lit once there is an order to take back.
const UNDO: Pixel = (985, 648);
pub const LIT: [u8; 3] = [0x35, 0x3e, 0x49];

/// A map of 7 by 5 hexes, which the window of 1280 by 720 shows whole.
pub const DUEL: &str = r#"Scenario(
    format: 1, name: "Duel", rules: Wego, turns: 2, dice: Fixed(6),
    map: (rows: [".......", ".......", ".......", ".......", "......."]),
    sides: [
        (id: "blue", units: [(id: "tanks", kind: Armour, at: (2, 2), attack: 20)]),
        (id: "red", units: [(id: "rifles", kind: Infantry, at: (3, 2), dug_in: true), (id: "scouts", kind: Recon, at: (6, 0))]),
    ],
)"#;

pub fn hex(column: i32, row: i32) -> Pixel {
    (
        482 + (column - 3) * 75,
        359 + (row - 2) * 87 + column % 2 * 43,
    )
}

/// Ends with the test, whether that passes or not.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Window {
    pub sandbox: Sandbox,
    display: String,
    game: Process,
    _server: Process,
}

impl Window {
    /// Runs a command in a folder that holds `scenario.ron`.
    pub fn open(scenario: &str, words: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let mut server = Process(
            server
                .stdout(Stdio::piped())
                .spawn()
                .expect("Xvfb is installed"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let display = format!(":{number}");
        let sandbox = Sandbox::new();
        sandbox.write("scenario.ron", scenario);
        Self {
            game: start(&sandbox, &display, words),
            sandbox,
            display,
            _server: server,
        }
    }

    /// Once the game has ended, starts it again with the same folder.
    pub fn start_again(&mut self, words: &str) {
        self.wait_for((640, 360), [0, 0, 0]);
        self.game = start(&self.sandbox, &self.display, words);
    }

    fn id(&self) -> u32 {
        String::from_utf8(self.tool("xdotool", "search --name ^Hexreel"))
            .unwrap()
            .trim()
            .parse()
            .unwrap()
    }

    /// Sends what a window manager does when the close button is pressed.
    pub fn press_close_button(&self) {
        let (connection, _) = x11rb::connect(Some(&self.display)).unwrap();
        let atom = |name: &str| {
            connection
                .intern_atom(false, name.as_bytes())
                .unwrap()
                .reply()
                .unwrap()
                .atom
        };
        let event = ClientMessageEvent::new(
            32,
            self.id(),
            atom("WM_PROTOCOLS"),
            [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0],
        );
        connection
            .send_event(false, self.id(), EventMask::NO_EVENT, event)
            .unwrap()
            .check()
            .unwrap();
    }

    pub fn signal(&self, name: &str) {
        let done = Command::new("sh")
            .arg("-c")
            .arg(format!("kill -s {name} {}", self.game.0.id()))
            .status();
        assert!(done.unwrap().success());
    }

    pub fn lose_graphics_device(&self) {
        self.tool(
            "xdotool",
            &format!("windowfocus {} sleep 0.2 key F12", self.id()),
        );
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait_until("the game to end", || self.game.0.try_wait().unwrap())
    }

    /// The files with an extension in one of the game's folders.
    pub fn files(&self, folder: &str, extension: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.sandbox.path().join(folder))
            .into_iter()
            .flatten()
            .flatten();
        entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|it| it == extension))
            .collect()
    }

    pub fn tool(&self, program: &str, words: &str) -> Vec<u8> {
        let done = Command::new(program)
            .args(words.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        assert!(
            done.status.success(),
            "{program} {words}: {}",
            String::from_utf8_lossy(&done.stderr)
        );
        done.stdout
    }

    pub fn pixels(&self, geometry: &str) -> Vec<u8> {
        self.tool(
            "import",
            &format!("-silent -window root -crop {geometry} -depth 8 rgb:-"),
        )
    }

    pub fn wait_for(&self, (x, y): Pixel, colour: [u8; 3]) {
        let is_close = |pixel: Vec<u8>| {
            pixel
                .iter()
                .zip(colour)
                .all(|(got, wanted)| got.abs_diff(wanted) <= 3)
        };
        wait_until(&format!("{colour:?} at {x}, {y}"), || {
            is_close(self.pixels(&format!("1x1+{x}+{y}"))).then_some(())
        });
    }

    /// The pointer leaves at once, so that the window hears of the click and the leaving in one frame.
    pub fn click(&self, (x, y): Pixel, button: &str) {
        let click = format!("mousedown {button} mouseup {button}");
        self.tool(
            "xdotool",
            &format!("mousemove {x} {y} sleep 0.6 {click} mousemove 640 20 sleep 0.6"),
        );
    }

    /// With no pause after it.
    pub fn click_in_haste(&self, (x, y): Pixel) {
        self.tool("xdotool", &format!("mousemove {x} {y} sleep 0.6 click 1"));
    }

    /// As a hand does it: at rest for so long that the window falls asleep, then down in one frame and up in another.
    pub fn click_after_a_rest(&self, (x, y): Pixel) {
        self.tool(
            "xdotool",
            &format!("mousemove {x} {y} sleep 5 mousedown 1 sleep 0.15 mouseup 1 sleep 0.6"),
        );
    }

    pub fn press_yellow(&self, button: Pixel) {
        self.wait_for(button, YELLOW);
        self.click(button, "1");
    }

    pub fn order(&self, unit: Pixel, target: Pixel) {
        self.wait_for(PANEL_BUTTON, YELLOW);
        self.click(unit, "1");
        self.click(target, "3");
        self.wait_for(UNDO, LIT);
    }

    /// The truth in the autosave, once it fits a condition.
    pub fn saved(&self, is_ready: impl Fn(&Value) -> bool) -> Value {
        wait_until("the autosave", || {
            fs::copy(
                self.files("saves", "save").first()?,
                self.sandbox.path().join("copy.save"),
            )
            .ok()?;
            Some(self.sandbox.json("show copy.save --json")).filter(&is_ready)
        })
    }
}

fn start(sandbox: &Sandbox, display: &str, words: &str) -> Process {
    let mut command = sandbox.command(words);
    Process(
        command
            .env("DISPLAY", display)
            .env("HEXREEL_LOSE_DEVICE_ON_F12", "1")
            .spawn()
            .unwrap(),
    )
}

pub fn wait_until<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        sleep(Duration::from_millis(100));
    }
}
