//! The debrief: the result, how the battle went, how the dice fell, and the field with the fog lifted.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, CentralPanel, Panel, ScrollArea, Ui},
};
use egui_plot::{GridMark, Line, LineStyle, Plot};

use super::{
    board::Viewport,
    context::{ScreenUi, UiContext},
    frame::FrameSet,
    host::{BattleResult, Request},
    hud::score_sheet,
    states::Phase,
    theme::{self, PANEL, muted},
    widgets::{Choice, ClickGuard, card, choices, ledger, primary, section},
};
use crate::{
    art::{Marks, lay_out, palette},
    film::Luck,
    knowledge::SideView,
    model::{PerSide, Setup, Side, Whereabouts},
};

#[derive(Resource, Default)]
struct Shown(ClickGuard);

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::Debrief), |mut commands: Commands| {
        commands.insert_resource(Shown::default())
    })
    .add_systems(
        EguiPrimaryContextPass,
        show_debrief
            .run_if(in_state(Phase::Debrief).and_then(resource_exists::<BattleResult>))
            .in_set(FrameSet::DrawScreen),
    );
}

fn show_debrief(
    mut screen_ui: ScreenUi,
    battle_result: Res<BattleResult>,
    mut shown: ResMut<Shown>,
) -> Result {
    screen_ui.draw(|ui, context| show(ui, &battle_result, &mut shown.0, context))
}

pub fn show(
    ui: &mut Ui,
    battle_result: &BattleResult,
    guard: &mut ClickGuard,
    context: &mut UiContext,
) {
    let BattleResult {
        view,
        summary,
        had_fog,
    } = battle_result;
    let (setup, is_ready) = (&view.setup, guard.has_passed(ui, 0.6));
    Panel::right("result")
        .exact_size(400.0)
        .resizable(false)
        .frame(theme::panel(PANEL, 22, 18))
        .show(ui, |ui| {
            Panel::bottom("after")
                .show_separator_line(false)
                .frame(egui::Frame::NONE)
                .show(ui, |ui| {
                    section(ui, "Watch the whole battle, and play on from any turn");
                    let own = Side::BOTH.map(|side| {
                        Choice::new(
                            Request::Sit(side),
                            &setup.sides[side].name,
                            "Every turn, as this side saw it",
                        )
                    });
                    let whole = Choice::new(
                        Request::Survey,
                        if *had_fog {
                            "With the fog lifted"
                        } else {
                            "The whole battle"
                        },
                        "Everything that happened, with both plans drawn",
                    );
                    context.requests.extend(
                        had_fog
                            .then(|| choices(ui, 2, own))
                            .flatten()
                            .or(choices(ui, 1, [whole])),
                    );
                    if primary(ui, context.keys, "Leave the field", is_ready) {
                        context.requests.push(Request::Leave);
                    }
                });
            ScrollArea::vertical().show(ui, |ui| {
                ui.label(muted(format!("{}, after turn {}", setup.name, view.turn)));
                ui.label(theme::serif(
                    view.verdict
                        .as_ref()
                        .map(|verdict| verdict.headline(setup))
                        .unwrap_or_default(),
                    32.0,
                ));
                ui.add_space(6.0);
                score_sheet(ui, view);
                section(ui, "Units lost");
                Side::BOTH
                    .into_iter()
                    .for_each(|side| losses(ui, view, side));
            });
        });
    Panel::bottom("course")
        .exact_size(246.0)
        .resizable(false)
        .show_separator_line(false)
        .frame(theme::bar(18, 8))
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 16.0;
            ui.columns(3, |columns| {
                chart(&mut columns[0], "Score by turn", &summary.scores, setup);
                chart(
                    &mut columns[1],
                    "Strength by turn",
                    &summary.strengths,
                    setup,
                );
                section(&mut columns[2], "Luck: rolled, and expected");
                Side::BOTH.into_iter().for_each(|side| {
                    luck(
                        &mut columns[2],
                        &setup.sides[side].name,
                        &summary.luck[side],
                    )
                });
            });
        });
    CentralPanel::default()
        .frame(egui::Frame::NONE.inner_margin(14.0))
        .show(ui, |ui| {
            let (counters, mut marks) = (lay_out(view, |_| false, None), Marks::default());
            marks.ground(view);
            marks.signposts(view, &counters, &Marks::default());
            marks.counters(counters.iter(), |_| false);
            context
                .board
                .show(&Viewport::fitted(ui, &setup.map), setup, None, None, &marks);
        });
}

fn chart(ui: &mut Ui, title: &str, series: &PerSide<Vec<f64>>, setup: &Setup) {
    section(ui, title);
    let turns = series[Side::First].len().saturating_sub(1).max(1);
    let top = series
        .0
        .iter()
        .flatten()
        .fold(1.0, |top: f64, &value| top.max(value));
    let marks = |step: f64, most: f64| {
        move |_| {
            (0..=(most / step + 1e-6) as u32)
                .map(|index| GridMark {
                    value: f64::from(index) * step,
                    step_size: most,
                })
                .collect()
        }
    };
    let step = [1.0, 2.0, 5.0, 10.0]
        .map(|digit| digit * 10_f64.powf((top / 5.0).log10().floor()))
        .into_iter()
        .find(|step| top / step <= 5.0)
        .unwrap_or(top);
    let top = (top / step).ceil() * step;
    let colour = |side| {
        theme::colour(
            palette::livery(setup, side)
                .badge
                .mixed(palette::WHITE, 0.3),
        )
    };
    ui.horizontal(|ui| {
        for (side, line) in Side::BOTH.into_iter().zip(["—", "- -"]) {
            ui.add(
                egui::Label::new(
                    muted(format!("{line} {}", setup.sides[side].name)).color(colour(side)),
                )
                .truncate(),
            );
        }
    });
    ui.add_space(5.0);
    let plot = Plot::new(title)
        .include_y(0.0)
        .include_y(top)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    plot.show_background(false)
        .grid_color(theme::BUTTON)
        .x_grid_spacer(marks((turns / 8 + 1) as f64, turns as f64))
        .y_grid_spacer(marks(step, top))
        .show(ui, |plot| {
            for (side, style) in Side::BOTH
                .into_iter()
                .zip([LineStyle::Solid, LineStyle::dashed_dense()])
            {
                let points: Vec<[f64; 2]> = series[side]
                    .iter()
                    .enumerate()
                    .map(|(turn, &value)| [turn as f64, value])
                    .collect();
                plot.line(
                    Line::new(&setup.sides[side].name, points)
                        .color(colour(side))
                        .width(2.4)
                        .style(style),
                );
            }
        });
}

fn luck(ui: &mut Ui, name: &str, luck: &Luck) {
    card(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 2.0);
        ledger(
            ui,
            theme::strong(name, 13.0),
            muted(luck.verdict()).color(theme::GOLD),
        );
        let attacks = f64::from(luck.attacks.max(1));
        ledger(ui, "Attacks", luck.attacks.to_string());
        ledger(
            ui,
            "Won",
            format!("{} ({:.1})", luck.successes, luck.expected_successes),
        )
        .on_hover_text(
            "The attacks whose result drove the defenders back, and how many the odds promised",
        );
        if luck.attacks > 0 {
            ledger(
                ui,
                "Mean roll",
                format!(
                    "{:.2} ({:.2})",
                    f64::from(luck.pips) / attacks,
                    luck.expected_pips / attacks
                ),
            );
        }
    });
}

fn losses(ui: &mut Ui, view: &SideView, side: Side) {
    let lost = view
        .units
        .iter()
        .chain(&view.opponents)
        .filter(|unit| unit.side() == side && unit.whereabouts == Whereabouts::Eliminated);
    let lost: Vec<&str> = lost.map(|unit| unit.name()).collect();
    ledger(ui, &view.setup.sides[side].name, lost.len().to_string());
    if !lost.is_empty() {
        ui.label(muted(lost.join(", ")));
    }
}
