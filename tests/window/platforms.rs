//! The window on other desktops than a bare X server with Vulkan.

use crate::{
    desktop::Desktop,
    driver::{Window, wait_until},
    layout::{DUEL, HANDOVER_BUTTON, YELLOW, hex},
};

/// The panels are dark, so this is the map.
const PAPER_IN_THE_MIDDLE: &str = "60x60+450+300";

fn gives_an_order_on(desktop: Desktop) {
    let window = Window::open_on(desktop, DUEL, "play scenario.ron");
    window.press_yellow(HANDOVER_BUTTON);
    window.order(hex(2, 2), hex(3, 2));
    assert!(
        !window.is_blank(PAPER_IN_THE_MIDDLE),
        "the map is not drawn"
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Weston"]
fn it_is_played_on_wayland() {
    gives_an_order_on(Desktop::wayland());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn it_is_played_with_opengl_where_there_is_no_vulkan() {
    gives_an_order_on(Desktop::bare().with("VK_ICD_FILENAMES", "none"));
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_graphics_at_all_it_says_so_and_reports_no_fault() {
    let desktop = Desktop::bare()
        .with("VK_ICD_FILENAMES", "none")
        .with("__EGL_VENDOR_LIBRARY_FILENAMES", "none");
    let mut window = Window::open_on(desktop, DUEL, "play scenario.ron");
    assert_eq!(window.wait_for_exit().code(), Some(1));
    assert_eq!(window.files("reports", "txt").len(), 0);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Openbox"]
fn the_yellow_button_is_on_the_screen_of_a_small_laptop() {
    let desktop = Desktop::of_size("1366x768")
        .with_a_window_manager()
        .with("WINIT_X11_SCALE_FACTOR", "1.25");
    let window = Window::open_on(desktop, DUEL, "edit scenario.ron");
    wait_until("the whole of the button", || {
        window.shows(YELLOW, "200x60+1150+700") && !window.shows(YELLOW, "1366x4+0+764")
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Openbox"]
fn the_window_opens_where_it_was_left() {
    let desktop = Desktop::of_size("1600x900").with_a_window_manager();
    let mut window = Window::open_on(desktop, DUEL, "play scenario.ron");
    let wait_for_it =
        |window: &Window| wait_until("the window", || window.shows(YELLOW, "1600x900+0+0"));
    wait_for_it(&window);
    window.xdotool(
        "search --name ^Hexreel windowsize --sync 1000 600 windowmove --sync 230 140 sleep 1",
    );
    let left = window.geometry();
    assert!(left.contains("1000x600"), "{left}");
    window.press_close_button();
    assert!(window.wait_for_exit().success());

    window.start_again("play scenario.ron");
    wait_for_it(&window);
    assert_eq!(window.geometry(), left);
}
