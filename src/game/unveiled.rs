//! The battle with the fog lifted: the true events, told as one film that leaves nothing out.

use std::sync::Arc;

use super::Game;
use crate::{
    model::{Line, Side},
    rules::{Event, strength_lost},
    view::{Film, Knowledge, Party, Report, SideView},
};

impl Game {
    /// The opening view and each turn's film, for one side or for someone who sees everything.
    pub fn films(&self, side: Option<Side>) -> (SideView, Vec<Film>) {
        let Some(side) = side.or(self.is_reactive().then_some(Side::First)) else { return self.unveiled_films() };
        (self.opening.view(side), self.history.iter().map(|record| record.chronicle.films[side].clone()).collect())
    }

    fn unveiled_films(&self) -> (SideView, Vec<Film>) {
        let (mut opening, truth) = (self.opening.view(Side::First), &self.opening.state);
        Arc::make_mut(&mut opening.stage).fog = false;
        opening.opponents.clone_from(&truth.rosters[Side::Second]);
        opening.knowledge =
            Knowledge { contacts: Default::default(), features: truth.situation.features.clone(), ..opening.knowledge };
        let mut view = opening.clone();
        let films = self.history.iter().map(|record| {
            let told = record.chronicle.events.iter().flat_map(|(stamp, event)| {
                let reports = retold(event, &view);
                reports.iter().for_each(|report| view.apply(report));
                reports.into_iter().map(|report| (*stamp, report))
            });
            told.collect()
        });
        (opening, films.collect())
    }
}

fn retold(event: &Event, view: &SideView) -> Vec<Report> {
    let report = match event.clone() {
        Event::Unit(id, change) => {
            let (mut destroyed, lost) = (view.knowledge.standing.destroyed, strength_lost(view.unit(id), &change));
            destroyed[id.side().enemy()].0 += view.stage.worth(view.unit(id), lost).0;
            return [Report::Unit(id, change)]
                .into_iter()
                .chain((lost > 0).then_some(Report::Destroyed(destroyed)))
                .collect();
        }
        Event::Battle(battle) => Report::Battle(Box::new(
            battle.retold(|lines| lines.iter().map(|line: &Line<_>| line.named(Party::Unit(line.who))).collect()),
        )),
        Event::Fired { at, firers, .. } => Report::Fired { at, firers },
        Event::Feature { feature, stands } => Report::Feature { feature, stands },
        Event::Mission(mission) => Report::Mission(mission),
        Event::Stores(side, stores) if side == view.side => Report::Stores(stores),
        Event::Stores(..) => return Vec::new(),
        Event::Objective { index, holder } => Report::Objective { index, holder },
        Event::Deed(deed) => Report::Deed(deed),
        Event::TurnBegan(turn) => Report::TurnBegan(turn),
        Event::GameOver(verdict) => Report::GameOver(verdict),
    };
    vec![report]
}
