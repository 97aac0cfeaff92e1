//! Taking a turn away with you: as a GIF, or as the start of a new game.

use std::ops::ControlFlow;

use bevy_egui::egui::Ui;

use super::FilmPlayer;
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
};

const PIXELS: u32 = 900;

impl FilmPlayer {
    pub(super) fn export_row(&mut self, ui: &mut Ui, seat: &Seat, context: &mut UiContext) {
        if context.export.is_some() {
            return job_progress(context.export, ui, "Writing the GIF");
        }
        let turn = self.timeline.turn();
        let gif = Choice::new(
            None,
            "Save as GIF",
            "Write this turn's film as an animated picture",
        );
        let branch = Choice::new(
            Some(Request::Branch(turn)),
            "Play on from here",
            "Start a new game as this turn began, with the same dice",
        );
        match choices(
            ui,
            2,
            [
                gif,
                branch.barred(
                    (!seat.is_history)
                        .then_some("Once the game is over, a new one can branch from any turn"),
                ),
            ],
        ) {
            Some(None) => {
                *context.export = Some(write_gif(Timeline::new(
                    self.timeline.before.clone(),
                    self.timeline.film.clone(),
                )))
            }
            request => context.requests.extend(request.flatten()),
        }
    }
}

fn write_gif(timeline: Timeline) -> Job<Notice> {
    Job::start(move |progress| {
        let gif = timeline.gif(PIXELS, |done, frames| {
            progress.expect(if done == 1 { frames } else { 0 });
            progress.step();
            if progress.is_cancelled() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let path = folders::unused(
            folders::films(),
            &format!("{}, turn {}", timeline.before.setup.name, timeline.turn()),
            "gif",
        );
        let written = gif.map_err(std::io::Error::other).and_then(|gif| {
            if progress.is_cancelled() {
                Ok(())
            } else {
                write_making_folder(&path, &gif)
            }
        });
        match written {
            Ok(()) => Notice::Kept(format!("The film is in {}", path.display())),
            Err(error) => {
                Notice::Failed(format!("{} could not be written: {error}", path.display()))
            }
        }
    })
}
