//! The pages for the scenario's own settings, and for its sides'.

use bevy_egui::egui::{DragValue, Ui};

use super::{Editor, form};
use crate::{
    app::widgets::{Choice, card, choices, field, section},
    art::palette,
    english::capitalised,
    model::{
        Dice, Kind, Margins,
        reactive::{Limit, LimitMode, Losses},
    },
    scenario::{
        LARGEST_SIDE, MOST_HOURS, MOST_POINTS, MOST_TURNS, USUAL_SUPPLY_RANGE,
        file::{AssetFile, Rules},
    },
};

impl Editor {
    pub(super) fn battle_page(&mut self, ui: &mut Ui) {
        let file = &mut self.document.file;
        let is_wego = file.rules == Rules::Wego;
        form::text(ui, "Name", &mut file.name);
        form::prose(ui, "Briefing", &mut file.briefing);
        field(ui, "Turns", |ui| {
            ui.add(
                DragValue::new(&mut file.turns)
                    .range(1..=MOST_TURNS)
                    .clamp_existing_to_range(false)
                    .speed(0.1),
            )
        });
        form::optional_text(
            ui,
            "Start",
            &mut file.start,
            &file.rules.usual_start().strftime("%F %R").to_string(),
        );
        form::number(
            ui,
            "Hours a turn",
            &mut file.turn_hours,
            file.rules.usual_hours(),
            1..=MOST_HOURS,
        );
        let (usual, most) = file.rules.stacking();
        form::number(ui, "Stacking", &mut file.stacking, usual, 1..=most);
        let fixed = file
            .dice
            .filter(|dice| matches!(dice, Dice::Fixed(_)))
            .map(|dice| (dice, "Fixed"));
        form::optional_pick(
            ui,
            "Dice",
            &mut file.dice,
            Dice::default(),
            [(Dice::Flat, "Flat"), (Dice::Average, "Average")]
                .into_iter()
                .chain(fixed),
        );
        form::turns(ui, "Nights", &mut file.nights, file.turns);
        if is_wego {
            form::turns(ui, "Storms", &mut file.storms, file.turns);
            form::number(
                ui,
                "Supply range",
                &mut file.supply_range,
                USUAL_SUPPLY_RANGE,
                0..=MOST_POINTS,
            );
            form::flag(ui, "Fog of war", &mut file.fog, true);
        } else {
            let sides = file.sides.iter().map(|side| {
                (
                    Some(side.id.clone()),
                    side.name.as_ref().unwrap_or(&side.id).as_str(),
                )
            });
            form::pick(
                ui,
                "First initiative",
                &mut file.initiative,
                [(None, "Rolled for")].into_iter().chain(sides),
            );
            form::optional_pick(
                ui,
                "Losses",
                &mut file.losses,
                Losses::default(),
                [
                    (Losses::Proportional, "Proportional"),
                    (Losses::Classic, "All or nothing"),
                ],
            );
        }
        section(ui, "The lead for each victory");
        let mut margins = file.victory.unwrap_or_default();
        let Margins {
            minor,
            major,
            decisive,
        } = &mut margins;
        for (name, lead) in [("Minor", minor), ("Major", major), ("Decisive", decisive)] {
            field(ui, name, |ui| ui.add(DragValue::new(lead).speed(0.1)));
        }
        if margins != file.victory.unwrap_or_default() {
            file.victory = Some(margins);
        }
        self.resizing(ui);
        form::prose(ui, "Historical note", &mut self.document.file.history);
    }

    fn resizing(&mut self, ui: &mut Ui) {
        section(ui, "Map");
        let Some(terrain) = self
            .document
            .deployed
            .as_ref()
            .map(|deployed| &deployed.setup.map.terrain)
        else {
            return;
        };
        let now = [terrain.width(), terrain.height()];
        let mut size = self.new_size.unwrap_or(now);
        field(ui, "Columns, rows", |ui| {
            size.iter_mut().rev().for_each(|side| {
                drop(ui.add(DragValue::new(side).range(1..=LARGEST_SIDE).speed(0.1)))
            })
        });
        self.new_size = Some(size).filter(|&size| size != now);
        let resize = Choice::new(
            (),
            "Resize",
            "It grows or shrinks at the right and the bottom. Whatever is cut away can be brought back with Undo",
        );
        if choices(
            ui,
            1,
            [resize.barred(
                self.new_size
                    .is_none()
                    .then_some("Change the columns or the rows first"),
            )],
        )
        .is_some()
        {
            self.document.file.resize(size[0], size[1]);
        }
    }

    pub(super) fn sides_page(&mut self, ui: &mut Ui) {
        self.side_switch(ui);
        let (file, livery) = (
            &mut self.document.file,
            self.document
                .deployed
                .as_ref()
                .map(|deployed| palette::livery(&deployed.setup, self.side)),
        );
        let (rules, new_id) = (file.rules, file.unused_id(self.side));
        let side = &mut file.sides[self.side as usize];
        form::optional_text(ui, "Name", &mut side.name, &side.id);
        for (name, value, shown) in livery
            .map(|livery| {
                [
                    ("Counters", &mut side.colour, livery.card),
                    ("Accent", &mut side.accent, livery.badge),
                ]
            })
            .into_iter()
            .flatten()
        {
            let mut channels = [shown.0[0], shown.0[1], shown.0[2]];
            if field(ui, name, |ui| {
                ui.color_edit_button_srgb(&mut channels).changed()
            }) {
                *value = Some(format!(
                    "#{:02x}{:02x}{:02x}",
                    channels[0], channels[1], channels[2]
                ));
            }
        }
        form::prose(ui, "Briefing", &mut side.briefing);
        form::number(ui, "Head start", &mut side.head_start, 0, 0..=9999);
        if rules == Rules::Reactive {
            let mut units = side.limit.as_ref().map(|limit| limit.units);
            form::optional_number(ui, "Limit on activations", &mut units);
            side.limit = units.map(|units| Limit {
                units,
                ..side.limit.take().unwrap_or(Limit {
                    units,
                    mode: LimitMode::Pass,
                    from_turn: Default::default(),
                })
            });
            side.limit.iter_mut().for_each(|limit| {
                form::pick(
                    ui,
                    "Under it, the side",
                    &mut limit.mode,
                    [
                        (LimitMode::Pass, "May pass"),
                        (LimitMode::Dice, "Rolls to act"),
                    ],
                )
            });
            return;
        }
        form::optional_number(ui, "Rationed fuel", &mut side.fuel);
        form::optional_number(ui, "Extra ammunition", &mut side.ammunition);
        section(ui, "Support from off the map");
        let mut number = 0;
        side.assets.retain_mut(|asset| {
            number += 1;
            ui.push_id(number, |ui| {
                card(ui, |ui| {
                    form::optional_text(
                        ui,
                        &capitalised(asset.kind.name()),
                        &mut asset.name,
                        &asset.id,
                    );
                    form::number(ui, "Attack", &mut asset.attack, 4, 0..=MOST_POINTS);
                    !ui.button("Remove").clicked()
                })
            })
            .inner
        });
        let kinds = [Kind::Air, Kind::Naval, Kind::Ground]
            .map(|kind| Choice::new(kind, &format!("+ {}", kind.name()), "Add one"));
        side.assets
            .extend(choices(ui, 3, kinds).map(|kind| AssetFile::new(new_id, kind)));
    }
}
