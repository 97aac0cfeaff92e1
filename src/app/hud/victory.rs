//! The score, item by item.

use bevy_egui::egui::{self, Align2, Color32, RichText, Sense, Ui, vec2};

use crate::{
    app::{
        theme::{self, MUTED, muted},
        widgets::{card, ledger, section},
    },
    art::palette,
    knowledge::SideView,
    model::{Margins, PerSide, Setup, Side},
};

/// Neither side's part of the bar is too narrow for its figure.
const LEAST_SHARE: f64 = 0.14;

pub fn score_sheet(ui: &mut Ui, view: &SideView) {
    score_bar(ui, view);
    ui.columns(2, |columns| {
        for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
            card(ui, |ui| points_of(ui, view, side));
        }
    });
    ui.label(muted(margins_text(&view.setup)));
    section(ui, "Objectives");
    objectives(ui, view);
}

fn side_colour(setup: &Setup, side: Side) -> Color32 {
    theme::colour(palette::livery(setup, side).badge)
}

fn score_bar(ui: &mut Ui, view: &SideView) {
    let scores = PerSide::from_fn(|side| view.knowledge.scoreboard.score(&view.setup, side));
    let first = scores[Side::First].as_f64();
    let second = scores[Side::Second].as_f64();
    // The small additions make it even at 0 to 0.
    let share = ((first + 0.01) / (first + second + 0.02)).clamp(LEAST_SHARE, 1.0 - LEAST_SHARE);
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::hover());
    let (left, right) = bar.split_left_right_at_fraction(share as f32);
    for (side, part) in [(Side::First, left), (Side::Second, right)] {
        let painter = ui.painter();
        painter.rect_filled(
            part.shrink2(vec2(1.0, 0.0)),
            5.0,
            side_colour(&view.setup, side),
        );
        painter.text(
            part.center(),
            Align2::CENTER_CENTER,
            scores[side],
            theme::font("strong", 14.0),
            theme::BRIGHT,
        );
    }
}

fn points_of(ui: &mut Ui, view: &SideView, side: Side) {
    let setup = &view.setup;
    let scoreboard = &view.knowledge.scoreboard;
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
}

fn margins_text(setup: &Setup) -> String {
    let Margins {
        minor,
        major,
        decisive,
    } = setup.margins;
    let least = match minor {
        0 => "Any lead".to_owned(),
        _ => format!("A lead of {minor}"),
    };
    let last_turn = setup.calendar.turns;
    format!(
        "{least} after turn {last_turn} is a minor victory, \
         {major} a major one and {decisive} a decisive one."
    )
}

fn objectives(ui: &mut Ui, view: &SideView) {
    let setup = &view.setup;
    for (objective, &holder) in setup
        .objectives
        .iter()
        .zip(&view.knowledge.scoreboard.holders)
    {
        let holder = match holder {
            Some(side) => {
                let colour = side_colour(setup, side).lerp_to_gamma(theme::BRIGHT, 0.5);
                RichText::new(&setup.sides[side].name).color(colour)
            }
            None => RichText::new("Nobody").color(MUTED),
        };
        let place = setup.map.name_of(objective.at);
        ledger(ui, format!("{place}  ·  {}", objective.points), holder);
    }
}
