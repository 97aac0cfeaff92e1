//! The ways in which the window closes.
//!
//! The close button asks the host, as Quit does. The other ways cannot ask, so they end the app in
//! good order, and the game and the editor's work save themselves as they are dropped.

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::{
    input::common_conditions::input_just_pressed,
    prelude::*,
    render::{
        error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy},
        render_resource::PollType,
        renderer::RenderDevice,
    },
    window::WindowCloseRequested,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use crate::app::{
    background::SettlingFrames,
    frame::FrameSet,
    host::Request,
    notices::{Notice, Notices},
};

const GRAPHICS_FAILED: u8 = 3;

static IS_SIGNALLED: AtomicBool = AtomicBool::new(false);

pub fn plugin(app: &mut App) {
    app.insert_resource(RenderErrorHandler(quit_on_graphics_failure))
        .add_systems(Startup, listen_for_signals)
        .add_systems(
            Update,
            (quit_on_close_button, quit_on_signal).in_set(FrameSet::ReadInput),
        );
    // For the tests of the real window, which have no other way to bring these about.
    let on_f12 = || input_just_pressed(KeyCode::F12);
    match std::env::var("HEXREEL_FAULT_ON_F12").as_deref() {
        Ok("device") => app.add_systems(
            Update,
            lose_the_device.run_if(on_f12()).in_set(FrameSet::ReadInput),
        ),
        Ok("panic") => app.add_systems(
            Update,
            panic_on_purpose
                .run_if(on_f12())
                .in_set(FrameSet::ReadInput),
        ),
        _ => app,
    };
}

/// What to tell the terminal once the window has gone.
pub(super) fn outcome(exit: AppExit) -> Result<(), String> {
    match exit {
        AppExit::Success => Ok(()),
        AppExit::Error(code) if code.get() == GRAPHICS_FAILED => Err(
            "the graphics device was lost or failed; start Hexreel again to go on where you were"
                .to_owned(),
        ),
        AppExit::Error(_) => Err(
            "the window closed on an error; start Hexreel again to go on where you were".to_owned(),
        ),
    }
}

fn quit_on_close_button(
    mut presses: MessageReader<WindowCloseRequested>,
    mut requests: MessageWriter<Request>,
    mut frames: ResMut<SettlingFrames>,
) {
    if presses.read().count() > 0 {
        requests.write(Request::Quit);
        frames.restart();
    }
}

/// Ctrl+C, SIGTERM and SIGHUP. Bevy's own handler would not wake a sleeping window.
fn listen_for_signals(waker: Res<EventLoopProxyWrapper>, mut notices: ResMut<Notices>) {
    let waker = (**waker).clone();
    let listening = ctrlc::set_handler(move || {
        IS_SIGNALLED.store(true, Ordering::Relaxed);
        // It fails only once the window is gone.
        let _ = waker.send_event(WinitUserEvent::WakeUp);
    });
    if let Err(error) = listening {
        notices.push(Notice::Warning(format!(
            "Ctrl+C in the terminal may lose the last few seconds of work: {error}"
        )));
    }
}

fn quit_on_signal(mut exit: MessageWriter<AppExit>) {
    if IS_SIGNALLED.load(Ordering::Relaxed) {
        exit.write(AppExit::Success);
    }
}

fn quit_on_graphics_failure(
    _: &RenderError,
    main_world: &mut World,
    _: &mut World,
) -> RenderErrorPolicy {
    main_world.write_message(AppExit::from_code(GRAPHICS_FAILED));
    RenderErrorPolicy::StopRendering
}

fn lose_the_device(device: Res<RenderDevice>) {
    device.wgpu_device().destroy();
    // wgpu reports a real loss at once, but this one only when the device is polled. That fails, as
    // it should.
    let _ = device.poll(PollType::wait_indefinitely());
}

fn panic_on_purpose() {
    panic!("F12 was pressed");
}
