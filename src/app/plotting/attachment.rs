//! The dialog that puts the selected units under another Hq.

use bevy_egui::egui::Ui;

use super::PlottingScreen;
use crate::{
    app::{
        context::UiContext,
        theme::{self, muted},
        widgets::{dialog, dialog_scroll, list_row, section, two_lines},
    },
    english,
    knowledge::SideView,
    model::{Kind, MOST_ATTACHED, Plan, Unit, UnitId},
};

/// An Hq on the map, as a line of the dialog.
struct Candidate {
    hq: UnitId,
    /// To the furthest of the units.
    distance: u32,
    /// Why it cannot take them.
    objection: Option<String>,
}

impl PlottingScreen {
    /// Whether there is an Hq to ask, other than the one that the selection has.
    pub(super) fn offers_attachment(&self) -> bool {
        let units = self.units_to_attach();
        !self.other_hqs(&units).is_empty() || self.is_newly_attached(&units)
    }

    /// An Hq takes those under it along.
    fn units_to_attach(&self) -> Vec<&Unit> {
        let view = &self.draft.view;
        let is_selected = |hq: &Unit| self.selection.ids.contains(&hq.id);
        let units = self.selection.units_on_map(view);
        units
            .filter(|unit| !unit.superiors(&view.units).any(is_selected))
            .collect()
    }

    fn other_hqs(&self, units: &[&Unit]) -> Vec<&Unit> {
        let is_new_to = |hq: &Unit, unit: &Unit| unit.id != hq.id && unit.profile.hq != Some(hq.id);
        let on_map = self.draft.view.on_map().map(|(unit, _)| unit);
        on_map
            .filter(|hq| hq.kind() == Kind::Hq && units.iter().any(|unit| is_new_to(hq, unit)))
            .collect()
    }

    fn is_newly_attached(&self, units: &[&Unit]) -> bool {
        let attach = &self.draft.plan.attach;
        units.iter().any(|unit| attach.contains_key(&unit.id))
    }

    pub(super) fn attachment_dialog(&mut self, ui: &Ui, context: &mut UiContext) {
        if !self.is_attaching {
            return;
        }
        let units = self.units_to_attach();
        let mut chosen = None;
        let stays_open = dialog(ui, "Attach to another Hq", 460.0, |ui| {
            ui.label(present_command(&self.draft.view, &units));
            dialog_scroll(ui, |ui| chosen = self.attachment_rows(ui, &units));
        });
        context.keys.take_all();
        self.is_attaching = stays_open && chosen.is_none();
        if let Some(changed) = chosen {
            self.edit(|plan| *plan = changed);
        }
    }

    /// Returns the plan as the row that was clicked would have it.
    fn attachment_rows(&self, ui: &mut Ui, units: &[&Unit]) -> Option<Plan> {
        let view = &self.draft.view;
        let candidates = self.candidates(units);
        let able = candidates.partition_point(|candidate| candidate.objection.is_none());
        let (able, unable) = candidates.split_at(able);
        let mut chosen = None;
        if self.is_newly_attached(units) && ui.button("Call off the attachment").clicked() {
            chosen = Some(self.plan_without_attaching(units));
        }
        section(ui, "Can take command");
        if able.is_empty() {
            ui.label(muted("None. The reasons are below."));
        }
        for candidate in able {
            let hq = view.unit(candidate.hq);
            let detail = offer_text(view, candidate, units);
            if list_row(ui, two_lines(hq.name(), &detail, theme::MUTED), false).clicked() {
                chosen = Some(self.plan_attaching(units, hq.id));
            }
        }
        if !unable.is_empty() {
            section(ui, "Cannot");
        }
        for candidate in unable {
            let name = view.unit(candidate.hq).name();
            let reason = candidate.objection.as_deref().unwrap_or_default();
            ui.add_enabled_ui(false, |ui| {
                list_row(ui, two_lines(name, reason, theme::TEXT), false)
            });
        }
        chosen
    }

    /// Those that can take the units come first, and then the nearest.
    fn candidates(&self, units: &[&Unit]) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for hq in self.other_hqs(units) {
            let distances = units
                .iter()
                .filter_map(|unit| Some(unit.at()?.distance(hq.at()?)));
            candidates.push(Candidate {
                hq: hq.id,
                distance: distances.max().unwrap_or_default(),
                objection: self.why_not_under(units, hq.id),
            });
        }
        candidates.sort_by_key(|candidate| (candidate.objection.is_some(), candidate.distance));
        candidates
    }

    /// An Hq may have room for each of the units, and not for all of them.
    fn why_not_under(&self, units: &[&Unit], hq: UnitId) -> Option<String> {
        for unit in units.iter().filter(|unit| unit.id != hq) {
            if let Err(objection) = self.draft.view.check_attachment(unit, hq) {
                return Some(format!("{} {objection}", unit.name()));
            }
        }
        let changed = self.plan_attaching(units, hq);
        self.draft.plan_after(|plan| *plan = changed).err()
    }

    fn plan_without_attaching(&self, units: &[&Unit]) -> Plan {
        let mut plan = self.draft.plan.clone();
        for unit in units {
            plan.attach.remove(&unit.id);
        }
        plan
    }

    /// A unit that began the turn under the Hq needs no entry.
    fn plan_attaching(&self, units: &[&Unit], hq: UnitId) -> Plan {
        let mut plan = self.plan_without_attaching(units);
        let before = self.draft.base.with_plan(&plan);
        for unit in units {
            if unit.id != hq && before.unit(unit.id).profile.hq != Some(hq) {
                plan.attach.insert(unit.id, hq);
            }
        }
        plan
    }
}

fn present_command(view: &SideView, units: &[&Unit]) -> String {
    let [unit] = units else {
        let names: Vec<String> = units.iter().map(|unit| unit.name().to_owned()).collect();
        return format!("For {}.", english::short_list(&names));
    };
    match unit.profile.hq {
        Some(hq) => format!("{} is under {}.", unit.name(), view.unit(hq).name()),
        None => format!("{} is under no Hq.", unit.name()),
    }
}

fn offer_text(view: &SideView, candidate: &Candidate, units: &[&Unit]) -> String {
    let distance = match candidate.distance {
        0 => "In the same hex".to_owned(),
        1 => "1 hex away".to_owned(),
        hexes => format!("{hexes} hexes away"),
    };
    if units.iter().all(|unit| unit.own_hq() == Some(candidate.hq)) {
        return format!("{distance}. Its own Hq");
    }
    let room = MOST_ATTACHED.saturating_sub(view.attached_under(candidate.hq).len());
    format!("{distance}. Room for {}", english::count(room, "more unit"))
}

/// "Attached from 4th Division", for a unit that serves under another Hq than its own.
pub fn attachment_text(view: &SideView, unit: &Unit) -> Option<String> {
    unit.attached_to()?;
    Some(match unit.own_hq() {
        Some(own) => format!("Attached from {}", view.unit(own).name()),
        None => "Attached".to_owned(),
    })
}
