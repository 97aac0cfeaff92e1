//! What the check before committing has to say: the warnings and the staff's reports, in groups.

use std::mem::{Discriminant, discriminant};

use bevy_egui::egui::Color32;

use super::draft::Draft;
use crate::{
    ai::staff::IntentState,
    app::theme::{GOLD, GOOD, MUTED},
    english,
    model::UnitId,
    planning::{Concern, Remedy, Warning, group_warnings},
};

/// What a group is about. It stays the same while the plan changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Concern(Discriminant<Concern>),
    Intents(IntentState),
    NoOrders,
}

/// One line of the check, which opens if it is about several units.
pub struct Group {
    pub topic: Topic,
    pub headline: String,
    pub advice: &'static str,
    pub colour: Color32,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub unit: UnitId,
    pub text: String,
    pub remedy: Option<Remedy>,
}

impl Group {
    pub fn remedies(&self) -> Vec<Remedy> {
        let entries = self.entries.iter();
        entries.filter_map(|entry| entry.remedy.clone()).collect()
    }
}

impl Draft {
    /// The gravest comes first, and the units with no order last.
    pub fn checklist(&self) -> Vec<Group> {
        let mut groups = Vec::new();
        let mut no_orders = None;
        for warnings in group_warnings(&self.warnings) {
            let group = self.group_of(warnings);
            if group.topic == Topic::NoOrders {
                no_orders = Some(group);
            } else {
                groups.push(group);
            }
        }
        groups.extend(self.intents_group(IntentState::Impossible));
        groups.extend(self.intents_group(IntentState::Done));
        groups.extend(no_orders);
        groups
    }

    /// Whether Commit shows the check first. An intent that is done does not make it, since the
    /// staff goes on keeping it and would say so every turn.
    pub fn needs_a_look(&self) -> bool {
        !self.warnings.is_empty() || !self.intents_that_are(IntentState::Impossible).is_empty()
    }

    /// Their Hqs.
    pub fn intents_that_are(&self, state: IntentState) -> Vec<UnitId> {
        let reports = self.staff.reports.iter();
        reports
            .filter(|(_, report)| report.state == state)
            .map(|(&hq, _)| hq)
            .collect()
    }

    fn group_of(&self, warnings: &[Warning]) -> Group {
        let concern = warnings[0].concern;
        let (topic, colour) = match concern {
            Concern::NoOrder => (Topic::NoOrders, MUTED),
            _ => (Topic::Concern(discriminant(&concern)), GOLD),
        };
        Group {
            topic,
            headline: self.view.group_text(warnings),
            advice: concern.advice(),
            colour,
            entries: warnings.iter().map(|&it| self.entry_of(it)).collect(),
        }
    }

    fn entry_of(&self, warning: Warning) -> Entry {
        let remedy = self.view.remedy(warning);
        Entry {
            unit: warning.unit,
            text: self.view.warning_text(warning),
            remedy: remedy.filter(|remedy| self.is_changed_by(remedy)),
        }
    }

    /// Stores that the staff issued are not in the player's plan, and cannot be taken out of it.
    fn is_changed_by(&self, remedy: &Remedy) -> bool {
        let mut plan = self.plan.clone();
        remedy.apply(&mut plan);
        plan != self.plan
    }

    fn intents_group(&self, state: IntentState) -> Option<Group> {
        let words = IntentWords::of(state)?;
        let mut names = Vec::new();
        let mut entries = Vec::new();
        for hq in self.intents_that_are(state) {
            let name = self.view.unit(hq).name();
            names.push(name.to_owned());
            entries.push(Entry {
                unit: hq,
                text: format!("{name}: {}", self.staff.reports[&hq].text),
                remedy: None,
            });
        }
        let headline = match entries.as_slice() {
            [] => return None,
            [only] => only.text.clone(),
            _ => format!("{} {}", english::short_list(&names), words.of_several),
        };
        Some(Group {
            topic: Topic::Intents(state),
            headline,
            advice: words.advice,
            colour: words.colour,
            entries,
        })
    }
}

struct IntentWords {
    of_several: &'static str,
    advice: &'static str,
    colour: Color32,
}

impl IntentWords {
    fn of(state: IntentState) -> Option<Self> {
        match state {
            IntentState::UnderWay => None,
            IntentState::Done => Some(Self {
                of_several: "have carried out their intents",
                advice: "The staff keeps to an intent that is done until you give another.",
                colour: GOOD,
            }),
            IntentState::Impossible => Some(Self {
                of_several: "cannot carry out their intents",
                advice: "Give another intent, or attach more units.",
                colour: GOLD,
            }),
        }
    }
}
