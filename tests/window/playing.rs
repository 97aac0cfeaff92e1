//! Playing a turn.

use serde_json::{Value, json};

use crate::driver::{CURTAIN_BUTTON, DUEL, PANEL_BUTTON, Window, YELLOW, hex};

fn unit<'a>(shown: &'a Value, id: &str) -> &'a Value {
    shown["units"]
        .as_array()
        .unwrap()
        .iter()
        .find(|unit| unit["id"] == id)
        .unwrap()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn two_players_plot_a_turn_with_the_mouse_and_watch_it() {
    let window = Window::open(DUEL, "play scenario.ron");
    window.wait_for(CURTAIN_BUTTON, YELLOW);
    window.click_after_a_rest(CURTAIN_BUTTON);
    window.order(hex(2, 2), hex(3, 2));
    window.press_yellow(PANEL_BUTTON);

    window.wait_for(CURTAIN_BUTTON, YELLOW);
    for beside_the_words in ["330x720+0+0", "330x720+950+0"] {
        let pixels = window.pixels(beside_the_words);
        assert!(
            pixels.chunks(3).all(|pixel| pixel == &pixels[..3]),
            "something shows through the curtain"
        );
    }
    window.press_yellow(CURTAIN_BUTTON);
    window.order(hex(6, 0), hex(6, 2));
    window.press_yellow(PANEL_BUTTON);

    let shown = window.saved(|shown| shown["turn"] == 2);
    assert_eq!(
        (
            &unit(&shown, "tanks")["at"],
            &unit(&shown, "tanks")["strength"]
        ),
        (&json!([3, 2]), &json!(96))
    );
    assert_eq!(
        (
            &unit(&shown, "rifles")["strength"],
            &unit(&shown, "scouts")["at"]
        ),
        (&json!(80), &json!([6, 2]))
    );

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
    let window = Window::open(DUEL, "play scenario.ron");
    window.press_yellow(CURTAIN_BUTTON);
    window.wait_for(PANEL_BUTTON, YELLOW);
    window.tool(
        "xdotool",
        "sleep 5 search --name ^Hexreel windowsize 1080 620",
    );
    window.wait_for((PANEL_BUTTON.0 - 200, PANEL_BUTTON.1 - 100), YELLOW);
}
