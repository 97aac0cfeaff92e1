//! However the window closes, no work is lost.

use std::fs;

use serde_json::json;

use crate::{
    desktop::Desktop,
    driver::{Window, wait_until},
    layout::{
        CHOSEN_BLUE, DUEL, ENABLED_GREY, HANDOVER_BUTTON, PANEL_BUTTON, Pixel, YELLOW, hex, pixel,
    },
};

const WATER_BRUSH: Pixel = pixel(41, 279);
/// In the same button, clear of its picture.
const WATER_BRUSH_EDGE: Pixel = pixel(17, 280);
const SOUTH_WEST_HEX: Pixel = pixel(392, 470);
/// A part of the editor's top bar that is blank until "Changed" lengthens the text there.
const END_OF_FILE_STATUS: &str = "40x16+205+14";
const SAVE_THEM: Pixel = pixel(490, 409);
const THROW_THEM_AWAY: Pixel = pixel(490, 370);
const RECOVER_IT: Pixel = pixel(430, 415);

/// The last row of the map once it has been painted.
const PAINTED: &str = "~ . . . . . .";

#[derive(Clone, Copy, Debug)]
enum Ending {
    CloseButton,
    Signal(&'static str),
    LostDevice,
    Panic,
}

impl Ending {
    /// A window that can end in this way.
    fn open(self, arguments: &str) -> Window {
        let fault = match self {
            Self::LostDevice => "device",
            Self::Panic => "panic",
            Self::CloseButton | Self::Signal(_) => "",
        };
        Window::open_on(
            Desktop::bare().with("HEXREEL_FAULT_ON_F12", fault),
            DUEL,
            arguments,
        )
    }
}

impl Window {
    fn paint_a_hex(&self) {
        self.wait_for(PANEL_BUTTON, YELLOW);
        self.click(WATER_BRUSH);
        self.wait_for(WATER_BRUSH_EDGE, CHOSEN_BLUE);
        self.click_with_no_pause_after(SOUTH_WEST_HEX);
        wait_until("the change to be taken", || {
            !self.is_blank(END_OF_FILE_STATUS)
        });
    }

    fn end(&mut self, ending: Ending) {
        match ending {
            Ending::CloseButton => self.press_close_button(),
            Ending::Signal(name) => self.signal(name),
            Ending::LostDevice | Ending::Panic => self.bring_about_a_fault(),
        }
        let is_orderly = matches!(
            ending,
            Ending::CloseButton | Ending::Signal("TERM" | "INT" | "HUP")
        );
        assert_eq!(self.wait_for_exit().success(), is_orderly, "{ending:?}");
        if matches!(ending, Ending::Panic) {
            let report = fs::read_to_string(&self.files("reports", "txt")[0]).unwrap();
            for fact in [env!("CARGO_PKG_VERSION"), "exit.rs", "F12 was pressed"] {
                assert!(report.contains(fact), "{report}");
            }
        }
    }

    fn scenario_is_painted(&self) -> bool {
        fs::read_to_string(self.sandbox.path().join("scenario.ron"))
            .unwrap()
            .contains(PAINTED)
    }

    fn has_painted_copy(&self) -> bool {
        self.files("recovery", "ron")
            .iter()
            .any(|copy| fs::read_to_string(copy).unwrap().contains(PAINTED))
    }

    fn close_answering(&mut self, answer: Pixel) {
        self.press_close_button();
        self.wait_for(SAVE_THEM, YELLOW);
        self.click(answer);
        assert!(self.wait_for_exit().success());
        assert_eq!(self.files("recovery", "ron").len(), 0);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_close_button_asks_about_unsaved_work_in_the_editor() {
    for (answer, is_saved) in [(SAVE_THEM, true), (THROW_THEM_AWAY, false)] {
        let mut window = Window::open(DUEL, "edit scenario.ron");
        window.paint_a_hex();
        window.close_answering(answer);
        assert_eq!(window.scenario_is_painted(), is_saved);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_signal_a_lost_device_or_a_panic_just_after_a_change_leaves_a_copy() {
    for ending in [
        Ending::Signal("TERM"),
        Ending::Signal("INT"),
        Ending::Signal("HUP"),
        Ending::LostDevice,
        Ending::Panic,
    ] {
        let mut window = ending.open("edit scenario.ron");
        window.paint_a_hex();
        window.end(ending);
        assert!(window.has_painted_copy(), "{ending:?}");
        assert!(!window.scenario_is_painted(), "{ending:?}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn work_in_an_editor_that_was_killed_is_offered_at_the_next_start() {
    let mut window = Window::open(DUEL, "edit scenario.ron");
    window.paint_a_hex();
    wait_until("the copy", || window.has_painted_copy());
    window.end(Ending::Signal("KILL"));

    window.start_again("edit scenario.ron");
    window.wait_for(RECOVER_IT, ENABLED_GREY);
    window.click(RECOVER_IT);
    window.wait_for(PANEL_BUTTON, YELLOW);
    window.close_answering(SAVE_THEM);
    assert!(window.scenario_is_painted());
    let leftovers = fs::read_dir(window.sandbox.path().join("recovery")).unwrap();
    assert_eq!(leftovers.count(), 0, "files were left behind");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_plan_plotted_just_before_the_window_closes_is_saved() {
    for ending in [
        Ending::CloseButton,
        Ending::Signal("INT"),
        Ending::LostDevice,
        Ending::Panic,
    ] {
        let mut window = ending.open("play scenario.ron");
        window.press_yellow(HANDOVER_BUTTON);
        window.order(hex(2, 2), hex(3, 2));
        window.end(ending);
        let [save] = &window.files("saves", "save")[..] else {
            panic!("{ending:?} left no autosave")
        };
        let text = fs::read_to_string(save).unwrap();
        assert!(text.contains(r#"{"Attack":{"target":[3,2]"#), "{ending:?}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_reactive_move_made_just_before_the_window_closes_is_saved() {
    const BRIGADES: &str = r#"Scenario(
        format: 1, name: "Brigades", rules: Reactive, turns: 2, initiative: "blue",
        map: (rows: [".......", ".......", ".......", ".......", "......."]),
        sides: [
            (id: "blue", units: [(id: "a", kind: Infantry, combat: 4, at: (2, 2))]),
            (id: "red", units: [(id: "d", kind: Infantry, combat: 4, at: (6, 0))]),
        ],
    )"#;
    let mut window = Window::open(BRIGADES, "play scenario.ron");
    window.wait_for(PANEL_BUTTON, YELLOW);
    window.click(hex(2, 2));
    window.click(hex(1, 3));
    window.end(Ending::CloseButton);
    let shown = window.wait_for_autosave(|_| true);
    assert_eq!(shown["units"][0]["at"], json!([1, 3]));
}
