//! Keeping the game on the disk, and keeping the player from leaving one that is not.

use std::time::Duration;

use bevy::prelude::*;

use super::Host;
use crate::app::{idle::wake_within, seat::Notice};

/// How long a half-plotted plan, or a run of goes, may go unsaved.
const DELAY: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keeping {
    #[default]
    Saved,
    ChangedAt(Duration),
    /// The last try failed. It is tried again at the next change, and on leaving.
    Failed {
        was_warned: bool,
    },
}

impl Host {
    pub(super) fn note_change(&mut self, time: &Time<Real>) {
        if !matches!(self.keeping, Keeping::ChangedAt(_)) {
            self.keeping = Keeping::ChangedAt(time.elapsed());
        }
    }

    pub(super) fn autosave(&mut self, commands: &mut Commands) {
        self.keeping = Keeping::Saved;
        if let Some(error) = self.sitting.as_ref().and_then(|sitting| sitting.autosave(&self.shelf).err()) {
            commands.insert_resource(Notice::Failed(format!("The game could not be saved. You can play on.\n{error}")));
            self.keeping = Keeping::Failed { was_warned: false };
        }
    }

    /// Saves what is unsaved. If that fails, the player is stopped once.
    pub(super) fn may_leave(&mut self, commands: &mut Commands) -> bool {
        let was_warned = self.keeping == Keeping::Failed { was_warned: true };
        if self.keeping != Keeping::Saved {
            self.autosave(commands);
        }
        if self.keeping == Keeping::Saved || was_warned {
            self.keeping = Keeping::Saved;
            commands.remove_resource::<Notice>();
            return true;
        }
        let warning =
            "The game could not be saved, so leaving would lose it. Leave again to try once more, and go anyway.";
        commands.insert_resource(Notice::Failed(warning.to_owned()));
        self.keeping = Keeping::Failed { was_warned: true };
        false
    }
}

pub(super) fn save_when_due(
    mut host: ResMut<Host>,
    windows: Query<(), With<Window>>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    match host.keeping {
        Keeping::Saved => {}
        _ if windows.is_empty() => host.autosave(&mut commands),
        Keeping::ChangedAt(since) if time.elapsed() - since >= DELAY => host.autosave(&mut commands),
        Keeping::ChangedAt(_) => wake_within(DELAY),
        Keeping::Failed { .. } => {}
    }
}
