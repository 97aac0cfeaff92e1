//! The curtain between players. It is opaque, and is drawn from public facts alone.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, CentralPanel, Ui},
};

use crate::{
    app::{
        context::{ScreenUi, UiContext},
        frame::FrameSet,
        host::{Curtain, Request},
        states::Phase,
        theme::{self, DEEP, MUTED},
        widgets::{Choice, ClickGuard, choices, primary},
    },
    art::{Face, palette},
    model::Side,
};

/// Longer than any double click.
const SECONDS_DOWN: f64 = 1.0;

#[derive(Resource, Default)]
struct Lowered(ClickGuard);

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::Handover), |mut commands: Commands| {
        commands.insert_resource(Lowered::default())
    })
    .add_systems(
        EguiPrimaryContextPass,
        show_curtain
            .run_if(in_state(Phase::Handover).and_then(resource_exists::<Curtain>))
            .in_set(FrameSet::DrawScreen),
    );
}

fn show_curtain(
    mut screen_ui: ScreenUi,
    curtain: Res<Curtain>,
    mut lowered: ResMut<Lowered>,
) -> Result {
    screen_ui.draw(|ui, context| show(ui, &curtain, &mut lowered.0, context))
}

pub fn show(ui: &mut Ui, curtain: &Curtain, guard: &mut ClickGuard, context: &mut UiContext) {
    let (setup, is_ready) = (&curtain.setup, guard.has_passed(ui, SECONDS_DOWN));
    CentralPanel::default()
        .frame(theme::panel(DEEP, 0, 0))
        .show(ui, |ui| {
            let column =
                egui::Rect::from_center_size(ui.max_rect().center(), egui::vec2(380.0, 400.0));
            let heading = column
                .with_max_y(column.top() + 280.0)
                .expand2(egui::vec2(200.0, 0.0));
            ui.scope_builder(egui::UiBuilder::new().max_rect(heading), |ui| {
                ui.vertical_centered(|ui| announce(ui, curtain, context))
            });
            ui.scope_builder(
                egui::UiBuilder::new().max_rect(column.with_min_y(heading.bottom())),
                |ui| {
                    let sits = match curtain.next {
                        Some(side) => primary(
                            ui,
                            context.keys,
                            if curtain.has_film {
                                "Watch the film"
                            } else {
                                "Show my map"
                            },
                            is_ready,
                        )
                        .then_some(side),
                        None => choices(
                            ui,
                            2,
                            Side::BOTH.map(|side| {
                                Choice::new(
                                    side,
                                    &setup.sides[side].name,
                                    "Watch what this side saw",
                                )
                            }),
                        ),
                    };
                    context.requests.extend(sits.map(Request::Sit));
                    ui.add_space(24.0);
                    let leave = egui::Button::new(theme::muted("Leave the game"))
                        .frame_when_inactive(false);
                    if ui
                        .vertical_centered(|ui| ui.add_enabled(is_ready, leave))
                        .inner
                        .clicked()
                    {
                        context.requests.push(Request::Leave);
                    }
                },
            );
        });
}

fn announce(ui: &mut Ui, curtain: &Curtain, context: &mut UiContext) {
    let (setup, calendar) = (&curtain.setup, &curtain.setup.calendar);
    ui.label(theme::serif(&setup.name, 26.0).color(MUTED));
    let when = format!(
        "Turn {} of {}  ·  {}",
        curtain.turn,
        calendar.turns,
        calendar.span(curtain.turn)
    );
    ui.colored_label(
        MUTED,
        if curtain.is_over {
            "The last turn has been played"
        } else {
            &when
        },
    );
    ui.add_space(26.0);
    let Some(side) = curtain.next.filter(|_| !setup.rules.has_open_information()) else {
        ui.add_space(60.0);
        ui.label(theme::serif(
            if curtain.next.is_none() {
                "Whose films?"
            } else {
                "The battle so far"
            },
            44.0,
        ));
        return;
    };
    context
        .board
        .counters
        .show(ui, &Face::emblem(setup, side), 64.0);
    ui.add(egui::Label::new(theme::serif(&setup.sides[side].name, 44.0)).truncate());
    let (rule, _) = ui.allocate_exact_size(egui::vec2(90.0, 3.0), egui::Sense::hover());
    ui.painter()
        .rect_filled(rule, 2.0, theme::colour(palette::livery(setup, side).badge));
    ui.add_space(12.0);
    ui.label(format!(
        "Take the seat, while the player of {} looks away.",
        setup.sides[side.enemy()].name
    ));
}
