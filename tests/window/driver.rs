//! Runs the game, clicks in it, and reads its pixels and its files.

use std::{
    fs,
    path::PathBuf,
    process::{Command, ExitStatus},
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::Value;
use x11rb::protocol::xproto::{Atom, ClientMessageEvent, ConnectionExt, EventMask};

use crate::{
    common::Sandbox,
    desktop::{Desktop, Process},
    layout::{
        BLACK, CENTRE, EMPTY_SPACE, ENABLED_GREY, PANEL_BUTTON, Pixel, Rgb, UNDO_BUTTON, YELLOW,
    },
};

/// Generous, since a software renderer on a busy machine is slow, but well short of the minute
/// after which a sleeping window wakes by itself and hides a missed frame.
const TIMEOUT: Duration = Duration::from_secs(40);
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// How far each channel of a pixel may be from the colour that is waited for.
const COLOUR_TOLERANCE: u8 = 3;

/// As X numbers them.
const LEFT_BUTTON: u8 = 1;
const RIGHT_BUTTON: u8 = 3;

pub struct Window {
    game: Process,
    desktop: Desktop,
    pub sandbox: Sandbox,
}

impl Window {
    /// Runs the game with these arguments, in a folder that holds `scenario.ron`.
    pub fn open(scenario: &str, arguments: &str) -> Self {
        Self::open_on(Desktop::bare(), scenario, arguments)
    }

    pub fn open_on(desktop: Desktop, scenario: &str, arguments: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("scenario.ron", scenario);
        Self {
            game: desktop.start(sandbox.command(arguments)),
            desktop,
            sandbox,
        }
    }

    /// Once the game has ended, starts it again with the same folder.
    pub fn start_again(&mut self, arguments: &str) {
        self.wait_for(CENTRE, BLACK);
        self.game = self.desktop.start(self.sandbox.command(arguments));
    }

    fn id(&self) -> u32 {
        let output = self.run("xdotool", "search --name ^Hexreel");
        String::from_utf8(output).unwrap().trim().parse().unwrap()
    }

    /// Sends what a window manager does when the close button is pressed.
    pub fn press_close_button(&self) {
        let (connection, _) = x11rb::connect(Some(&self.desktop.display)).unwrap();
        let window = self.id();
        let protocols = atom(&connection, "WM_PROTOCOLS");
        let delete_window = atom(&connection, "WM_DELETE_WINDOW");
        let bits_per_item = 32;
        let data = [delete_window, 0, 0, 0, 0];
        let event = ClientMessageEvent::new(bits_per_item, window, protocols, data);
        let sent = connection.send_event(false, window, EventMask::NO_EVENT, event);
        sent.unwrap().check().unwrap();
    }

    pub fn signal(&self, name: &str) {
        let status = Command::new("sh")
            .arg("-c")
            .arg(format!("kill -s {name} {}", self.game.0.id()))
            .status();
        assert!(status.unwrap().success());
    }

    /// It is a fault that the desktop has chosen.
    pub fn bring_about_a_fault(&self) {
        self.xdotool(&format!("windowfocus {} sleep 0.2 key F12", self.id()));
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait_for_value("the game to end", || self.game.0.try_wait().unwrap())
    }

    /// The files with an extension in one of the game's folders.
    pub fn files(&self, folder: &str, extension: &str) -> Vec<PathBuf> {
        let Ok(entries) = fs::read_dir(self.sandbox.path().join(folder)) else {
            return Vec::new();
        };
        entries
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|found| found == extension))
            .collect()
    }

    /// Runs a program on this display, and gives its output.
    fn run(&self, program: &str, arguments: &str) -> Vec<u8> {
        let output = Command::new(program)
            .args(arguments.split(' '))
            .env("DISPLAY", &self.desktop.display)
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{program} {arguments}: {errors}");
        output.stdout
    }

    pub fn xdotool(&self, commands: &str) {
        self.run("xdotool", commands);
    }

    /// Three bytes to a pixel. `area` is as ImageMagick writes it: `WIDTHxHEIGHT+X+Y`.
    fn pixels(&self, area: &str) -> Vec<u8> {
        let arguments = format!("-silent -window root -crop {area} -depth 8 rgb:-");
        self.run("import", &arguments)
    }

    /// Whether an area, `WIDTHxHEIGHT+X+Y`, is all of one colour.
    pub fn is_blank(&self, area: &str) -> bool {
        let pixels = self.pixels(area);
        pixels.chunks(3).all(|pixel| pixel == &pixels[..3])
    }

    /// Whether a colour is anywhere in an area, `WIDTHxHEIGHT+X+Y`.
    pub fn shows(&self, colour: Rgb, area: &str) -> bool {
        self.pixels(area)
            .chunks(3)
            .any(|pixel| is_close(pixel, colour))
    }

    /// Its place and its size, in xdotool's words.
    pub fn geometry(&self) -> String {
        let output = self.run("xdotool", &format!("getwindowgeometry {}", self.id()));
        let text = String::from_utf8(output).unwrap();
        text.lines().skip(1).collect()
    }

    pub fn wait_for(&self, Pixel { x, y }: Pixel, colour: Rgb) {
        wait_until(&format!("{colour:?} at {x}, {y}"), || {
            is_close(&self.pixels(&format!("1x1+{x}+{y}")), colour)
        });
    }

    pub fn click(&self, at: Pixel) {
        self.click_and_leave(at, LEFT_BUTTON);
    }

    fn right_click(&self, at: Pixel) {
        self.click_and_leave(at, RIGHT_BUTTON);
    }

    /// The pointer leaves at once, so that the window hears of the click and the move in one frame.
    fn click_and_leave(&self, Pixel { x, y }: Pixel, button: u8) {
        let click = format!("mousedown {button} mouseup {button}");
        let leave = format!("mousemove {} {}", EMPTY_SPACE.x, EMPTY_SPACE.y);
        self.xdotool(&format!(
            "mousemove {x} {y} sleep 0.6 {click} {leave} sleep 0.6"
        ));
    }

    pub fn click_with_no_pause_after(&self, Pixel { x, y }: Pixel) {
        self.xdotool(&format!("mousemove {x} {y} sleep 0.6 click {LEFT_BUTTON}"));
    }

    /// As a person does it: at rest for so long that the window falls asleep, then down in one
    /// frame and up in another.
    pub fn click_after_a_rest(&self, Pixel { x, y }: Pixel) {
        let click = format!("mousedown {LEFT_BUTTON} sleep 0.15 mouseup {LEFT_BUTTON}");
        self.xdotool(&format!("mousemove {x} {y} sleep 5 {click} sleep 0.6"));
    }

    pub fn press_yellow(&self, button: Pixel) {
        self.wait_for(button, YELLOW);
        self.click(button);
    }

    pub fn order(&self, unit: Pixel, target: Pixel) {
        self.wait_for(PANEL_BUTTON, YELLOW);
        self.click(unit);
        self.right_click(target);
        self.wait_for(UNDO_BUTTON, ENABLED_GREY);
    }

    /// What `hexreel show` says of the autosave, once that fits a condition.
    pub fn wait_for_autosave(&self, is_ready: impl Fn(&Value) -> bool) -> Value {
        wait_for_value("the autosave", || self.autosave().filter(&is_ready))
    }

    /// It reads a copy, since the game may be writing the file.
    fn autosave(&self) -> Option<Value> {
        let saves = self.files("saves", "save");
        fs::copy(saves.first()?, self.sandbox.path().join("copy.save")).ok()?;
        Some(self.sandbox.json("show copy.save --json"))
    }
}

fn atom(connection: &impl ConnectionExt, name: &str) -> Atom {
    let request = connection.intern_atom(false, name.as_bytes()).unwrap();
    request.reply().unwrap().atom
}

fn is_close(pixel: &[u8], colour: Rgb) -> bool {
    let mut channels = pixel.iter().zip(colour);
    channels.all(|(found, wanted)| found.abs_diff(wanted) <= COLOUR_TOLERANCE)
}

pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    wait_for_value(what, || is_done().then_some(()));
}

fn wait_for_value<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < TIMEOUT, "gave up waiting for {what}");
        sleep(POLL_INTERVAL);
    }
}
