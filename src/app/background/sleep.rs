//! The window sleeps while the player thinks. Whatever moves by itself must ask for its next frame.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    time::TimeUpdateStrategy,
    window::{RequestRedraw, WindowResized, WindowScaleFactorChanged},
    winit::{EventLoopProxy, EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

use crate::app::{
    frame::FrameSet,
    states::{Phase, Screen},
};

/// How often the window looks at something that it is waiting for.
pub const GLANCE: Duration = Duration::from_millis(100);
const LONGEST_SLEEP_MS: u64 = 60_000;
/// A request takes this many to become a new state and then a picture.
const FRAMES_TO_SETTLE: u8 = 5;

/// The shortest sleep asked for in this frame. It is no resource, so that any widget can ask.
static SLEEP_MS: AtomicU64 = AtomicU64::new(LONGEST_SLEEP_MS);

/// Asks for another frame, but not at once. bevy_egui takes a request to egui for a later frame as
/// one for the very next.
pub fn wake_within(wait: Duration) {
    SLEEP_MS.fetch_min(coarsely(wait), Ordering::Relaxed);
}

/// In milliseconds, rounded down to a power of two. Bevy draws at once whenever the length of the
/// sleep changes, so an exact countdown would keep the window awake.
fn coarsely(wait: Duration) -> u64 {
    let milliseconds = wait.as_millis() as u64;
    milliseconds.checked_ilog2().map_or(0, |power| 1 << power)
}

/// Wakes the window as it is dropped. Work on other threads shares one, and the last to end drops it.
pub struct Alarm(EventLoopProxy<WinitUserEvent>);

impl Alarm {
    pub fn new(window: &EventLoopProxyWrapper) -> Self {
        Self((**window).clone())
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        // It fails only once the window is gone.
        let _ = self.0.send_event(WinitUserEvent::WakeUp);
    }
}

/// The frames still to be drawn after a change, before the window may sleep.
#[derive(Resource, Default)]
pub struct SettlingFrames(u8);

impl SettlingFrames {
    pub fn restart(&mut self) {
        self.0 = FRAMES_TO_SETTLE;
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<SettlingFrames>()
        .add_systems(First, read_the_clock.in_set(FrameSet::Begin))
        .add_systems(
            Last,
            (stay_awake_through_changes, set_the_alarm).in_set(FrameSet::Sleep),
        );
}

/// Bevy dates a frame by the end of the one before. After a sleep that would put a button's press
/// long before its release, and the click would be lost.
fn read_the_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}

fn stay_awake_through_changes(
    mut resizes: MessageReader<WindowResized>,
    mut rescales: MessageReader<WindowScaleFactorChanged>,
    screen: Res<State<Screen>>,
    phase: Option<Res<State<Phase>>>,
    mut frames: ResMut<SettlingFrames>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let has_new_size = resizes.read().count() + rescales.read().count() > 0;
    let has_new_state = screen.is_changed() || phase.is_some_and(|phase| phase.is_changed());
    if has_new_size || has_new_state || *screen == Screen::Loading {
        frames.restart();
    }
    if frames.0 > 0 {
        frames.0 -= 1;
        redraw.write(RequestRedraw);
    }
}

/// The window wakes for input, or else when it was asked to.
fn set_the_alarm(mut settings: ResMut<WinitSettings>) {
    let sleep = Duration::from_millis(SLEEP_MS.swap(LONGEST_SLEEP_MS, Ordering::Relaxed));
    let mode = UpdateMode::reactive_low_power(sleep);
    *settings = WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_countdown_changes_the_sleep_only_a_few_times_and_never_oversleeps() {
        let sleep = |wait| coarsely(Duration::from_millis(wait));
        assert!((0..2000).all(|wait| sleep(wait) <= wait));
        let mut sleeps: Vec<u64> = (0..2000).map(sleep).collect();
        sleeps.dedup();
        assert_eq!(sleeps.len(), 12);
    }
}
