//! Saving a turn as a GIF, or starting a new game from it.

use std::{io, ops::ControlFlow, path::Path};

use bevy_egui::egui::Ui;

use crate::{
    app::{
        background::Job,
        context::UiContext,
        host::{Request, Seat},
        notices::Notice,
        widgets::{Choice, choices, job_progress},
    },
    files::write_making_folder,
    film::Timeline,
    folders,
    progress::Progress,
};

const GIF_PIXELS: u32 = 900;

enum Button {
    Gif,
    Branch,
}

pub fn buttons(ui: &mut Ui, timeline: &Timeline, seat: &Seat, context: &mut UiContext) {
    if context.export.is_some() {
        job_progress(context.export, ui, "Writing the GIF");
        return;
    }
    let gif = Choice::new(
        Button::Gif,
        "Save as GIF",
        "Write this turn's film as an animated picture",
    );
    let too_early = "Once the game is over, a new one can branch from any turn";
    let branch = Choice::new(
        Button::Branch,
        "Play on from here",
        "Start a new game as this turn began, with the same dice",
    )
    .barred((!seat.is_history).then_some(too_early));
    match choices(ui, 2, [gif, branch]) {
        Some(Button::Gif) => {
            let copy = Timeline::new(timeline.before.clone(), timeline.film.clone());
            *context.export = Some(Job::start(move |progress| export_gif(&copy, progress)));
        }
        Some(Button::Branch) => context.requests.push(Request::Branch(timeline.turn())),
        None => {}
    }
}

/// Returns what to tell the player.
fn export_gif(timeline: &Timeline, progress: &Progress) -> Notice {
    let gif = timeline.gif(GIF_PIXELS, |done, frames| {
        count_frame(progress, done, frames)
    });
    let name = format!("{}, turn {}", timeline.before.setup.name, timeline.turn());
    let path = folders::unused(folders::films(), &name, "gif");
    let written = match gif {
        Ok(gif) => write_unless_cancelled(&path, &gif, progress),
        Err(error) => Err(io::Error::other(error)),
    };
    match written {
        Ok(()) => Notice::Kept(format!("The film is in {}", path.display())),
        Err(error) => Notice::Failed(format!("{} could not be written: {error}", path.display())),
    }
}

fn count_frame(progress: &Progress, done: usize, frames: usize) -> ControlFlow<()> {
    // The number of frames is not known until the first is done.
    if done == 1 {
        progress.expect(frames);
    }
    progress.step();
    if progress.is_cancelled() {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

fn write_unless_cancelled(path: &Path, gif: &[u8], progress: &Progress) -> io::Result<()> {
    if progress.is_cancelled() {
        return Ok(());
    }
    write_making_folder(path, gif)
}
