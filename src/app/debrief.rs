//! The victory screen: the result, and the field with the fog lifted.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, CentralPanel, Panel, ScrollArea, Ui},
};

use super::{
    board::Viewport,
    kit::{Guard, Kit, root},
    seat::{Aftermath, Intent},
    states::Phase,
    table::score_sheet,
    theme::{self, PANEL},
    widgets::{Choice, choices, ledger, primary, section},
};
use crate::{
    art::{Marks, Placed, lay_out},
    model::{Side, Whereabouts},
    view::{Party, SideView},
};

#[derive(Resource, Default)]
struct Shown(Guard);

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::Debrief), |mut commands: Commands| commands.insert_resource(Shown::default()))
        .add_systems(
            EguiPrimaryContextPass,
            show_debrief.run_if(in_state(Phase::Debrief).and_then(resource_exists::<Aftermath>)),
        );
}

fn show_debrief(
    mut contexts: EguiContexts,
    aftermath: Res<Aftermath>,
    mut shown: ResMut<Shown>,
    mut kit: ResMut<Kit>,
) -> Result {
    let (ui, views) = (&mut root(&mut contexts)?, &aftermath.0);
    let (view, stage) = (&views[Side::First], &views[Side::First].stage);
    let is_ready = shown.0.has_passed(ui, 0.6);
    Panel::right("result").exact_size(400.0).resizable(false).frame(theme::panel(PANEL, 22, 18)).show(ui, |ui| {
        Panel::bottom("after").show_separator_line(false).frame(egui::Frame::NONE).show(ui, |ui| {
            section(ui, "Watch the films again");
            let own =
                Side::BOTH.map(|side| Choice::new(side, &stage.sides[side].name, "Every turn, as this side saw it"));
            let watched = if stage.fog {
                choices(ui, 2, own)
            } else {
                choices(ui, 1, [Choice::new(Side::First, "The whole battle", "Turn by turn")])
            };
            kit.intents.extend(watched.map(Intent::Sit));
            if primary(ui, &mut kit.keys, "Back to the menu", is_ready) {
                kit.intents.push(Intent::Leave);
            }
        });
        ScrollArea::vertical().show(ui, |ui| {
            ui.label(theme::muted(format!("{}, after turn {}", stage.name, view.turn)));
            ui.label(theme::serif(
                view.verdict.as_ref().map(|verdict| verdict.headline(stage)).unwrap_or_default(),
                32.0,
            ));
            ui.add_space(6.0);
            score_sheet(ui, view);
            section(ui, "Units lost");
            views.0.iter().for_each(|view| losses(ui, view));
        });
    });
    CentralPanel::default().frame(egui::Frame::NONE.inner_margin(14.0)).show(ui, |ui| {
        let own = |view: &SideView| {
            let mut counters = lay_out(view, |_| false, None);
            counters.retain(|counter| matches!(counter.who, Party::Unit(id) if id.side() == view.side));
            counters
        };
        let (counters, mut marks): (Vec<Placed>, _) = (views.0.iter().flat_map(own).collect(), Marks::default());
        marks.ground(view);
        marks.signposts(view, &counters, &Marks::default());
        marks.counters(counters.iter(), |_| false);
        kit.show_board(&Viewport::fitted(ui, &stage.map), stage, None, None, &marks);
    });
    Ok(())
}

fn losses(ui: &mut Ui, view: &SideView) {
    let lost: Vec<&str> =
        view.units.iter().filter(|unit| unit.whereabouts == Whereabouts::Eliminated).map(|unit| unit.name()).collect();
    ledger(ui, &view.stage.sides[view.side].name, lost.len().to_string());
    if !lost.is_empty() {
        ui.label(theme::muted(lost.join(", ")));
    }
}
