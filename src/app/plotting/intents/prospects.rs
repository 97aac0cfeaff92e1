//! The chance of each intent, which is rehearsed in the background once the plan is left alone.

use std::collections::BTreeMap;

use bevy_egui::egui::Ui;

use crate::{
    ai::staff::{self, Prospects},
    app::{
        background::{GLANCE, Job, wake_within},
        notices::{Notice, Notices},
        plotting::draft::Draft,
    },
    model::UnitId,
};

/// So that a run of quick changes starts no work that the next would call off.
const SECONDS_STILL: f64 = 0.6;

type Chances = BTreeMap<UnitId, Prospects>;

#[derive(Default)]
pub struct ProspectsWatch {
    /// That of the draft which the rest is about.
    revision: u32,
    /// When the work is to begin, if it has yet to.
    begins_at: Option<f64>,
    job: Option<Job<Option<Chances>>>,
    chances: Chances,
}

impl ProspectsWatch {
    /// To be called in every frame. It never waits.
    pub fn follow(&mut self, ui: &Ui, draft: &Draft, notices: &mut Notices) {
        let now = ui.input(|input| input.time);
        if self.revision != draft.revision {
            let has_intents = !draft.staff.reports.is_empty();
            *self = Self {
                revision: draft.revision,
                begins_at: has_intents.then_some(now + SECONDS_STILL),
                ..Self::default()
            };
        }
        if self.begins_at.take_if(|time| *time <= now).is_some() {
            let brief = draft.brief();
            self.job = Some(Job::start(move |progress| {
                staff::prospects(&brief.view, &brief.plan, progress)
            }));
        }
        match Job::collect(&mut self.job) {
            Some(Ok(chances)) => self.chances = chances.unwrap_or_default(),
            Some(Err(failed)) => notices.push(Notice::of_failed_job("The rehearsal", &failed)),
            None => {}
        }
        if self.is_at_work() {
            wake_within(GLANCE * 3);
        }
    }

    pub fn is_at_work(&self) -> bool {
        self.begins_at.is_some() || self.job.is_some()
    }

    pub fn of(&self, hq: UnitId) -> Option<Prospects> {
        self.chances.get(&hq).copied()
    }
}
