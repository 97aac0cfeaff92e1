//! The battle with the fog lifted: the true events, told as one film that leaves nothing out.

use std::sync::Arc;

use super::Game;
use crate::{
    model::Side,
    rules::{Event, strength_lost},
    view::{Film, Knowledge, Report, SideView},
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
    let toll = match event {
        Event::Stores(side, _) if *side != view.side => return Vec::new(),
        Event::Unit(id, change) => Some((view.unit(*id), strength_lost(view.unit(*id), change))),
        _ => None,
    };
    let score = toll.filter(|&(_, lost)| lost > 0).map(|(unit, lost)| {
        let mut destroyed = view.knowledge.standing.destroyed;
        destroyed[unit.side().enemy()].0 += view.stage.worth(unit, lost).0;
        Report::Destroyed(destroyed)
    });
    [event.in_the_open()].into_iter().chain(score).collect()
}
