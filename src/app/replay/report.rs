//! The situation report, and the reasons behind the line that is picked in it.

use bevy_egui::egui::{self, Panel, ScrollArea, Ui, text::LayoutJob};

use super::{Projector, controls::topic_colour};
use crate::{
    app::{
        combat_sheet, sheet,
        table::Table,
        theme::{self, MUTED, muted},
        widgets::{card, ledger, list_row, section},
    },
    art::Entry,
    model::{Battle, BattleKind, Odds, decimal},
    view::SideView,
};

impl Projector {
    pub(super) fn report(&mut self, ui: &mut Ui, table: &mut Table) {
        let (log, view) = (&self.reel.log, &self.reel.before);
        let latest =
            |keep: fn(&Entry) -> bool| log.iter().rposition(|entry| entry.outcome_cue() <= self.time && keep(entry));
        let explained = self.focus.or_else(|| latest(Entry::is_combat));
        if let Some(entry) =
            explained.map(|index| &log[index]).filter(|entry| entry.is_combat() || !entry.sequel.is_empty())
        {
            let height = (ui.available_height() * 0.66).min(440.0);
            Panel::bottom("why")
                .exact_size(height)
                .resizable(false)
                .show_separator_line(false)
                .frame(egui::Frame::NONE)
                .show(ui, |ui| {
                    ui.add_space(6.0);
                    ScrollArea::vertical().id_salt(explained).show(ui, |ui| card(ui, |ui| explain(ui, entry, view)));
                });
        }
        section(ui, "Situation report");
        let (lit, mut picked) = (self.focus.or_else(|| latest(|_| true)), None);
        ScrollArea::vertical().id_salt("lines").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().button_padding = egui::vec2(6.0, 3.0);
            for (index, entry) in log.iter().enumerate().filter(|(_, entry)| entry.outcome_cue() <= self.furthest) {
                let (mut text, font) = (LayoutJob::default(), egui::FontId::proportional(12.5));
                let clock = view.stage.calendar.clock(view.turn, entry.stamp.slice().into());
                let ink = if entry.outcome_cue() <= self.time { theme::TEXT } else { MUTED };
                text.append(
                    &clock,
                    0.0,
                    egui::TextFormat::simple(
                        font.clone(),
                        if lit == Some(index) { ink } else { topic_colour(entry.topic) },
                    ),
                );
                text.append(&with_hexes_unbroken(&entry.text), 8.0, egui::TextFormat::simple(font, ink));
                let row = list_row(ui, text, lit == Some(index));
                if lit == Some(index) && self.scrolled_to.replace(index) != Some(index) {
                    row.scroll_to_me(None);
                }
                picked = row.clicked().then_some(index).or(picked);
            }
            if log.is_empty() {
                ui.label(muted("Nothing to report."));
            }
        });
        if let Some(index) = picked {
            log[index].at.into_iter().for_each(|hex| table.lens.show(hex));
            self.pause_at(log[index].best_moment());
            self.focus = Some(index);
        }
    }
}

fn explain(ui: &mut Ui, entry: &Entry, view: &SideView) {
    entry.battle.iter().for_each(|battle| explain_battle(ui, battle, view));
    entry.combat.iter().for_each(|combat| combat_sheet::fought(ui, view, combat));
    ui.add_space(3.0);
    for line in &entry.sequel {
        ui.label(egui::RichText::new(format!("{line}.")).size(12.0));
    }
}

fn explain_battle(ui: &mut Ui, battle: &Battle<String>, view: &SideView) {
    let (stage, reckoning, we_attack) = (&view.stage, &battle.reckoning, battle.attacker == view.side);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(theme::strong(format!("{} at {}", battle.kind.name(), stage.map.name_of(battle.at)), 14.0));
    ui.label(muted(cause(battle)));
    for (lines, role, is_ours) in
        [(&reckoning.attack, "attack", we_attack), (&reckoning.defence, "defence", !we_attack)]
    {
        let title = format!("{} {role}", if is_ours { "Our" } else { "Their" });
        ledger(ui, theme::strong(title, 13.0), theme::strong(decimal(sheet::total(lines), 1), 13.0));
        sheet::lines(ui, lines, |name| format!("   {name}"), is_ours);
    }
    sheet::quality(ui, reckoning.quality, battle.kind, we_attack);
    let exact =
        if battle.odds() >= Odds::OVERWHELMING as f64 { "unopposed".to_owned() } else { decimal(battle.odds(), 2) };
    ledger(
        ui,
        theme::strong(format!("Odds ({exact})"), 13.0),
        theme::strong(stage.tables.combat.column_name(battle.column), 13.0),
    );
    ui.label(muted("The roll (attacker's loss / defender's)"));
    sheet::rolls(ui, stage, battle.kind, battle.intensity, battle.column, Some(battle.roll));
}

fn cause(battle: &Battle<String>) -> String {
    let intensity = battle.intensity.name().to_lowercase();
    match battle.kind {
        BattleKind::SetPiece => format!("A prepared attack ({intensity}), fought before anyone moved."),
        BattleKind::Bombardment => "Fire alone: the losses are lighter, and nobody is driven out.".to_owned(),
        BattleKind::AntiAir => "Flak and fighters fire before the aircraft can strike.".to_owned(),
        BattleKind::Meeting => format!("Both were on the move, so terrain did not count ({intensity})."),
        BattleKind::Move => format!("The attackers came off the march, one level lower than ordered ({intensity})."),
        BattleKind::Overrun => "At such odds off the march, any roll breaks the defence.".to_owned(),
        BattleKind::Ambush => "A road march stepped into an enemy zone of control.".to_owned(),
    }
}

/// Keeps "(10, 4)" on one line.
fn with_hexes_unbroken(text: &str) -> String {
    ('0'..='9').fold(text.to_owned(), |text, digit| text.replace(&format!("{digit}, "), &format!("{digit},\u{a0}")))
}
