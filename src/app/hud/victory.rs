//! The score, item by item.

use bevy_egui::egui::{self, Align2, RichText, Sense, Ui, vec2};

use crate::{
    app::{
        theme::{self, MUTED, muted},
        widgets::{card, ledger, section},
    },
    art::palette,
    knowledge::SideView,
    model::{Margins, Side},
};

pub fn score_sheet(ui: &mut Ui, view: &SideView) {
    let (setup, scoreboard) = (&view.setup, &view.knowledge.scoreboard);
    let colour = |side| theme::colour(palette::livery(setup, side).badge);
    let scores = Side::BOTH.map(|side| scoreboard.score(setup, side));
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::hover());
    let share = ((scores[0].as_f64() + 0.01) / (scores[0].as_f64() + scores[1].as_f64() + 0.02))
        .clamp(0.14, 0.86) as f32;
    let halves = bar.split_left_right_at_fraction(share);
    for (side, half) in Side::BOTH.into_iter().zip([halves.0, halves.1]) {
        ui.painter()
            .rect_filled(half.shrink2(vec2(1.0, 0.0)), 5.0, colour(side));
        ui.painter().text(
            half.center(),
            Align2::CENTER_CENTER,
            scores[side as usize],
            theme::font("strong", 14.0),
            theme::BRIGHT,
        );
    }
    ui.columns(2, |columns| {
        for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
            card(ui, |ui| {
                ui.add(egui::Label::new(theme::strong(&setup.sides[side].name, 13.0)).truncate());
                ledger(
                    ui,
                    "Objectives",
                    scoreboard.objective_score(setup, side).to_string(),
                );
                ledger(ui, "Enemy losses", scoreboard.destroyed[side].to_string())
                    .on_hover_text("What this side has destroyed of the other");
                if setup.sides.0.iter().any(|side| side.head_start > 0) {
                    ledger(ui, "Head start", setup.sides[side].head_start.to_string());
                }
            });
        }
    });
    let Margins {
        minor,
        major,
        decisive,
    } = setup.margins;
    let least = if minor == 0 {
        "Any lead".to_owned()
    } else {
        format!("A lead of {minor}")
    };
    ui.label(muted(format!(
        "{least} after turn {} is a minor victory, {major} a major one and {decisive} a decisive one.",
        setup.calendar.turns
    )));
    section(ui, "Objectives");
    for (objective, holder) in setup.objectives.iter().zip(&scoreboard.holders) {
        let owner = holder.map_or(RichText::new("Nobody").color(MUTED), |side| {
            RichText::new(&setup.sides[side].name)
                .color(colour(side).lerp_to_gamma(theme::BRIGHT, 0.5))
        });
        ledger(
            ui,
            format!(
                "{}  ·  {}",
                setup.map.name_of(objective.at),
                objective.points
            ),
            owner,
        );
    }
}
