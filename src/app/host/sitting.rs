//! One game at one screen: whose turn it is to sit down, and what they get to see.

use std::path::PathBuf;

use crate::{
    app::{
        seat::{Aftermath, Curtain, Notice, Seat},
        states::Phase,
    },
    game::{Decision, Game, Refused, SaveError, Shelf},
    model::{PerSide, Plan, Side},
};

pub struct Sitting {
    game: Game,
    /// `None` for a spectator, who changes nothing.
    autosave: Option<PathBuf>,
    seated: Option<Side>,
}

impl Sitting {
    /// A named save stays as it is: play goes on in an autosave of its own.
    pub fn play(game: Game, origin: Option<PathBuf>, shelf: &Shelf) -> Self {
        let autosave =
            origin.filter(|path| shelf.is_autosave(path)).unwrap_or_else(|| shelf.new_autosave(&game.stage().name));
        Self { game, autosave: Some(autosave), seated: None }
    }

    pub fn watch(game: Game) -> Self {
        Self { game, autosave: None, seated: None }
    }

    fn is_watching(&self) -> bool {
        self.autosave.is_none()
    }

    fn next_player(&self) -> Option<Side> {
        let owed_a_film = || Side::BOTH.into_iter().find(|&side| self.game.has_unwatched_film(side));
        self.game.awaiting().first().copied().or_else(owed_a_film)
    }

    /// Empties the seat. Returns the curtain, or `None` if only the result is left to see.
    pub fn vacate(&mut self) -> Option<Curtain> {
        self.seated = None;
        let next = if self.is_watching() { None } else { Some(self.next_player()?) };
        Some(Curtain {
            stage: self.game.stage().clone(),
            turn: self.game.position().situation().turn,
            next,
            has_film: next.is_none_or(|side| self.game.has_unwatched_film(side)),
            is_over: self.game.is_over(),
        })
    }

    /// Seats a side, if it may sit down, and says what it does first.
    pub fn seat(&mut self, side: Side) -> Option<(Seat, Phase)> {
        let only_watches = self.is_watching() || self.game.is_over();
        if self.seated.is_some() || !(only_watches || self.next_player() == Some(side)) {
            return None;
        }
        self.seated = Some(side);
        let seat = Seat {
            view: self.game.view(side),
            opening: self.game.view_before(side, 1),
            films: self.game.history().iter().map(|record| record.chronicle.films[side].clone()).collect(),
            draft: self.game.desk(side).plan.clone(),
            plots: !only_watches,
        };
        Some((seat, if only_watches || self.game.has_unwatched_film(side) { Phase::Replay } else { Phase::Plotting }))
    }

    pub fn finish_film(&mut self) -> Phase {
        self.seated.into_iter().for_each(|side| self.game.mark_watched(side));
        if self.is_watching() || self.game.is_over() { Phase::Handover } else { Phase::Plotting }
    }

    pub fn keep_draft(&mut self, plan: Plan) {
        if let Some(side) = self.seated {
            self.game.keep_draft(side, plan);
        }
    }

    /// Commits the seated side's draft.
    pub fn commit(&mut self) -> Result<(), Refused> {
        self.seated.map_or(Ok(()), |side| self.game.submit(side, Decision::Plan(self.game.desk(side).plan.clone())))
    }

    pub fn aftermath(&self) -> Option<Aftermath> {
        self.game.is_over().then(|| Aftermath(PerSide::from_fn(|side| self.game.view(side))))
    }

    pub fn autosave(&self, shelf: &Shelf) -> Result<(), SaveError> {
        self.autosave.as_ref().map_or(Ok(()), |path| shelf.put(&self.game, path))
    }

    pub fn save_as(&self, shelf: &Shelf, name: &str, replace: bool) -> Notice {
        let path = shelf.path_for(name);
        if path.exists() && !replace {
            return Notice::Failed(format!(
                "{} already exists, so nothing was saved. Choose another name.",
                path.display()
            ));
        }
        match shelf.put(&self.game, &path) {
            Ok(()) => Notice::Done(format!("Saved as “{}”", name.trim())),
            Err(error) => Notice::Failed(format!("The game could not be saved.\n{error}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        model::{Order, UnitId},
        tests::skirmish,
    };

    fn sitting(shelf: &Shelf, turns: &str) -> Sitting {
        let (blue, red) =
            (r#"units: [(id: "a", kind: Infantry, at: (0, 0))]"#, r#"units: [(id: "d", kind: Infantry, at: (9, 9))]"#);
        Sitting::play(skirmish("", blue, red, turns, 1), None, shelf)
    }

    /// Seats whoever the curtain calls for, who then watches or commits. Returns who it was and what they began with.
    fn take_a_turn_at_the_screen(sitting: &mut Sitting) -> Option<(Side, Phase)> {
        let side = sitting.vacate()?.next?;
        let (_, first) = sitting.seat(side)?;
        if first == Phase::Plotting || sitting.finish_film() == Phase::Plotting {
            sitting.commit().unwrap();
        }
        Some((side, first))
    }

    #[test]
    fn each_player_watches_each_film_before_plotting_and_before_the_result() {
        let mut sitting = sitting(&Shelf { folder: "unused".into() }, "turns: 2");
        let visits: Vec<_> = std::iter::from_fn(|| take_a_turn_at_the_screen(&mut sitting)).collect();
        let both = |phase| Side::BOTH.map(|side| (side, phase));
        assert_eq!(visits, [both(Phase::Plotting), both(Phase::Replay), both(Phase::Replay)].concat());
        assert!(sitting.aftermath().is_some());
    }

    #[test]
    fn the_other_side_cannot_sit_down_out_of_turn() {
        let mut sitting = sitting(&Shelf { folder: "unused".into() }, "");
        assert!(sitting.seat(Side::Second).is_none() && sitting.aftermath().is_none());
    }

    #[test]
    fn a_half_plotted_turn_resumes_behind_the_curtain() {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf { folder: folder.path().join("saves") };
        let draft = Plan { orders: [(UnitId::new(Side::Second, 0), Order::DigIn)].into(), ..Plan::default() };
        let mut before = sitting(&shelf, "");
        take_a_turn_at_the_screen(&mut before);
        before.vacate();
        before.seat(Side::Second);
        before.keep_draft(draft.clone());
        before.autosave(&shelf).unwrap();

        let path = shelf.list().remove(0).path;
        let mut after = Sitting::play(Game::load(&path).unwrap(), Some(path), &shelf);
        assert_eq!(after.vacate().unwrap().next, Some(Side::Second));
        assert_eq!(after.seat(Side::Second).unwrap().0.draft, draft);
        assert_eq!(after.autosave, before.autosave);
    }

    #[test]
    fn a_failed_write_and_a_taken_name_are_reported() {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf { folder: folder.path().to_owned() };
        let sitting = sitting(&shelf, "");
        assert!(matches!(sitting.save_as(&shelf, "mine", false), Notice::Done(_)));
        assert!(matches!(sitting.save_as(&shelf, "mine", false), Notice::Failed(_)));
        let under_a_file = Shelf { folder: shelf.path_for("mine").join("saves") };
        assert!(matches!(sitting.save_as(&under_a_file, "other", false), Notice::Failed(_)));
    }
}
