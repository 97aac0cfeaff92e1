//! Each army's losses and each formation's, against what their morale bears.

use std::collections::BTreeSet;

use bevy_egui::egui::{Atom, AtomExt, Button, Color32, RichText, Ui, vec2};

use super::{
    Selection,
    words::{name_and_strength, state},
};
use crate::{
    app::{
        hud::Hud,
        theme::{self, muted},
        widgets::{ledger, section},
    },
    art::FormationColours,
    model::{Side, Unit, UnitId},
    rules::reactive::{Board, Casualties, FormationMorale},
};

/// The armies that have formations, that of the awaited side first.
pub fn show(ui: &mut Ui, selection: &mut Selection, board: &Board, hud: &mut Hud) {
    let first = board.awaited();
    let mut sides = vec![first, first.enemy()];
    sides.retain(|&side| !board.formations(side).is_empty());
    if !sides.is_empty() {
        section(ui, "Morale");
    }
    for side in sides {
        army_row(ui, board, side);
        for formation in board.formations(side) {
            formation_rows(ui, selection, board, side, formation, hud);
        }
        ui.add_space(3.0);
    }
}

fn army_row(ui: &mut Ui, board: &Board, side: Side) {
    let losses = board.army_losses(side);
    let limit = board
        .breaking_point(side)
        .map(|percent| losses.to_break(percent));
    let figure = if board.is_broken(side) {
        RichText::new("broken").color(theme::BAD)
    } else {
        losses_against(losses, limit, "breaks")
    };
    let name = theme::strong(&board.setup.sides[side].name, 14.0);
    let rule = "An army that is broken as a turn ends has lost the battle";
    ledger(ui, name, figure).on_hover_text(tip(losses, limit.and(Some(rule))));
}

/// A click lists a formation's units, and lights them on the map.
fn formation_rows(
    ui: &mut Ui,
    selection: &mut Selection,
    board: &Board,
    side: Side,
    formation: FormationMorale,
    hud: &mut Hud,
) {
    let members: Vec<&Unit> = board.members(side, formation.name).collect();
    let ids: BTreeSet<UnitId> = members.iter().map(|unit| unit.id).collect();
    let is_open = selection.formation == ids;
    if formation_button(ui, board, side, formation, is_open) {
        if is_open {
            selection.formation.clear();
        } else {
            selection.formation = ids;
            if let Some(hex) = members.iter().find_map(|unit| unit.at()) {
                hud.camera.show(hex);
            }
        }
    }
    if is_open {
        ui.indent(formation.name, |ui| {
            for unit in members {
                ledger(ui, name_and_strength(board, unit.id), muted(state(unit)));
            }
        });
    }
}

fn formation_button(
    ui: &mut Ui,
    board: &Board,
    side: Side,
    formation: FormationMorale,
    is_open: bool,
) -> bool {
    let losses = formation.losses;
    let percent = board.rules.tables.morale.formation;
    let limit = percent.map(|percent| losses.to_shake(percent));
    let figure = if losses.lost > 0 && losses.lost == losses.printed {
        RichText::new("destroyed").color(theme::BAD)
    } else if formation.is_shaken {
        RichText::new(format!("lost {}, shaken", losses.lost)).color(theme::BAD)
    } else {
        losses_against(losses, limit, "shaken")
    };
    let button = Button::new((
        swatch(board, side, formation.name),
        formation.name.atom_shrink(true),
        Atom::grow(),
        figure,
    ))
    .selected(is_open)
    .frame_when_inactive(is_open)
    .truncate()
    .min_size(vec2(ui.available_width(), 22.0));
    let rule = "A shaken formation does not attack, and may disengage";
    let tip = tip(losses, limit.and(Some(rule)));
    ui.add(button).on_hover_text(tip).clicked()
}

/// A square of the colour that is on a formation's counters.
fn swatch(board: &Board, side: Side, formation: &str) -> RichText {
    let colour = FormationColours::new(board.units()).named(side, formation);
    RichText::new("■").color(colour.map_or(theme::MUTED, theme::colour))
}

/// "lost 4, breaks at 19". A limit that the force is too small to reach is left out.
fn losses_against(losses: Casualties, limit: Option<u32>, fate: &str) -> RichText {
    let Casualties { lost, printed } = losses;
    match limit.filter(|&limit| limit <= printed) {
        Some(limit) => {
            RichText::new(format!("lost {lost}, {fate} at {limit}")).color(alarm(lost, limit))
        }
        None => muted(format!("lost {lost} of {printed}")),
    }
}

/// A force that is half way to its limit stands out.
fn alarm(lost: u32, limit: u32) -> Color32 {
    if lost * 2 >= limit {
        theme::GOLD
    } else {
        theme::MUTED
    }
}

fn tip(losses: Casualties, rule: Option<&str>) -> String {
    let Casualties { lost, printed } = losses;
    let percent = losses.percent();
    let sum = format!("It has lost {lost} of its printed strength of {printed}, or {percent}%");
    match rule {
        Some(rule) => format!("{sum}. {rule}"),
        None => sum,
    }
}
