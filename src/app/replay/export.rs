//! Taking a turn away with you: as a GIF, or as the start of a new game.

use std::ops::ControlFlow;

use bevy_egui::egui::Ui;

use super::Projector;
use crate::{
    app::{
        job::Job,
        kit::Kit,
        seat::{Intent, Notice, Seat},
        widgets::{Choice, choices},
    },
    files::write_making_folder,
    film::Timeline,
    folders,
};

const PIXELS: u32 = 900;

impl Projector {
    pub(super) fn export_row(&mut self, ui: &mut Ui, seat: &Seat, kit: &mut Kit) {
        if kit.export.is_some() {
            return Job::show(&mut kit.export, ui, "Writing the GIF");
        }
        let turn = self.timeline.turn();
        let gif = Choice::new(
            None,
            "Save as GIF",
            "Write this turn's film as an animated picture",
        );
        let branch = Choice::new(
            Some(Intent::Branch(turn)),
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
                kit.export = Some(write_gif(Timeline::new(
                    self.timeline.before.clone(),
                    self.timeline.film.clone(),
                )))
            }
            intent => kit.intents.extend(intent.flatten()),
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
