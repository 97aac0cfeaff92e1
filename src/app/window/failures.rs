//! Telling the player that the window could not open, or has stopped on a panic.
//!
//! A panic unwinds through the app, so the game and the editor's work save themselves as they are
//! dropped.

use std::{
    env::consts::{ARCH, OS},
    panic::{self, AssertUnwindSafe, PanicHookInfo},
    path::PathBuf,
    sync::{Mutex, OnceLock, PoisonError},
    thread,
};

use crate::{files, folders, launch::WINDOWLESS};

/// How Bevy begins its panic when winit cannot reach the display.
const NO_EVENT_LOOP: &str = "Failed to build event loop";
/// A box has room for no more, and a broken scenario may have hundreds.
const MOST_LINES_IN_A_BOX: usize = 20;

static GRAPHICS: OnceLock<String> = OnceLock::new();
/// The file that tells of the latest panic, or why there is none. The game outlives one in a job.
static REPORT: Mutex<Option<Result<PathBuf, String>>> = Mutex::new(None);

/// The cause. A plugin has no other way to fail than by unwinding.
pub struct CannotStart(pub String);

impl CannotStart {
    pub fn raise(self) -> ! {
        panic::resume_unwind(Box::new(self))
    }
}

pub fn note_the_graphics(adapter: String) {
    GRAPHICS.get_or_init(|| adapter);
}

/// Runs the window. If it panics, writes a report, and says in the error where that is.
pub fn report_panics(run: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !is_display_closed(panic.payload_as_str()) {
            let report = write_report(panic);
            *REPORT.lock().unwrap_or_else(PoisonError::into_inner) = Some(report);
            usual_hook(panic);
        }
    }));
    let payload = match panic::catch_unwind(AssertUnwindSafe(run)) {
        // Bevy ends in good order after a panic on the renderer's thread.
        Ok(outcome) => return outcome.map_err(with_the_report),
        Err(payload) => payload,
    };
    if let Some(CannotStart(cause)) = payload.downcast_ref() {
        return Err(format!("{cause}; {WINDOWLESS}"));
    }
    if is_display_closed(payload.downcast_ref().map(String::as_str)) {
        return Err(format!("the display cannot be opened; {WINDOWLESS}"));
    }
    Err(with_the_report(
        "Hexreel has stopped on a fault of its own; start it again, and press Continue".to_owned(),
    ))
}

fn is_display_closed(message: Option<&str>) -> bool {
    message.is_some_and(|message| message.starts_with(NO_EVENT_LOOP))
}

fn with_the_report(failure: String) -> String {
    match REPORT.lock().unwrap_or_else(PoisonError::into_inner).take() {
        None => failure,
        Some(Ok(path)) => format!(
            "{failure}\nPlease send this report to Hexreel's developers, with the newest file in the folder `saves`:\n{}",
            path.display()
        ),
        Some(Err(error)) => format!("{failure}\nA report could not be written: {error}"),
    }
}

fn write_report(panic: &PanicHookInfo) -> Result<PathBuf, String> {
    let now = jiff::Timestamp::now().strftime("%Y-%m-%d %H.%M.%S UTC");
    let lines = [
        format!("Hexreel {} on {OS}, {ARCH}", env!("CARGO_PKG_VERSION")),
        format!("Time: {now}"),
        format!(
            "Graphics: {}",
            GRAPHICS.get().map_or("not chosen yet", String::as_str)
        ),
        format!("Thread: {}", thread::current().name().unwrap_or("unnamed")),
        format!("Fault: {panic}\n"),
    ];
    let path = folders::unused(folders::reports(), &format!("Fault {now}"), "txt");
    files::write_making_folder(&path, lines.join("\n").as_bytes())
        .map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(path)
}

pub fn show_failure(message: &str) {
    let message = message.strip_prefix("error: ").unwrap_or(message);
    let lines: Vec<&str> = message.lines().take(MOST_LINES_IN_A_BOX).collect();
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Hexreel")
        .set_description(crate::english::capitalised(&lines.join("\n")))
        .show();
}
