//! The page for the scenario's own settings.

use bevy_egui::egui::{DragValue, Ui};

use super::{
    Editor,
    form::{self, DRAG_SPEED, item},
};
use crate::{
    app::widgets::{Choice, choices, field, section},
    model::{Dice, Margins, reactive::Losses},
    scenario::{
        EditableScenario, LARGEST_SIDE, MOST_HOURS, MOST_POINTS, MOST_TURNS, USUAL_SUPPLY_RANGE,
        file::Rules,
    },
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MapSize {
    columns: i32,
    rows: i32,
}

impl Editor {
    pub(super) fn battle_page(&mut self, ui: &mut Ui) {
        let scenario = &mut self.document.scenario;
        form::text(ui, "Name", &mut scenario.name);
        form::prose(ui, "Briefing", &mut scenario.briefing);
        calendar_fields(ui, scenario);
        let (usual, most) = scenario.rules.stacking();
        form::number(ui, "Stacking", &mut scenario.stacking, usual, 1..=most);
        dice_field(ui, &mut scenario.dice);
        form::turns(ui, "Nights", &mut scenario.nights, scenario.turns);
        match scenario.rules {
            Rules::Wego => wego_fields(ui, scenario),
            Rules::Reactive => reactive_fields(ui, scenario),
        }
        victory_fields(ui, &mut scenario.victory);
        self.map_size_fields(ui);
        form::prose(ui, "Historical note", &mut self.document.scenario.history);
    }

    fn map_size_fields(&mut self, ui: &mut Ui) {
        section(ui, "Map");
        let Some(setup) = self.document.setup() else {
            return;
        };
        let current = MapSize {
            columns: setup.map.terrain.width(),
            rows: setup.map.terrain.height(),
        };
        let mut size = self.new_size.unwrap_or(current);
        // A field is laid out from right to left.
        field(ui, "Columns, rows", |ui| {
            ui.add(map_side(&mut size.rows));
            ui.add(map_side(&mut size.columns));
        });
        self.new_size = (size != current).then_some(size);
        let tip = "It grows or shrinks at the right and the bottom. \
            Whatever is cut away can be brought back with Undo";
        let why_barred = (size == current).then_some("Change the columns or the rows first");
        let resize = Choice::new((), "Resize", tip).barred(why_barred);
        if choices(ui, 1, [resize]).is_some() {
            self.document.scenario.resize(size.columns, size.rows);
        }
    }
}

fn map_side(hexes: &mut i32) -> DragValue<'_> {
    DragValue::new(hexes)
        .range(1..=LARGEST_SIDE)
        .speed(DRAG_SPEED)
}

fn calendar_fields(ui: &mut Ui, scenario: &mut EditableScenario) {
    form::required_number(ui, "Turns", &mut scenario.turns, 1..=MOST_TURNS);
    let usual_start = scenario.rules.usual_start().strftime("%F %R").to_string();
    form::optional_text(ui, "Start", &mut scenario.start, &usual_start);
    let usual_hours = scenario.rules.usual_hours();
    let hours = &mut scenario.turn_hours;
    form::number(ui, "Hours a turn", hours, usual_hours, 1..=MOST_HOURS);
}

/// Fixed dice are listed only if the file has them already.
fn dice_field(ui: &mut Ui, dice: &mut Option<Dice>) {
    let mut items = vec![item(Dice::Flat, "Flat"), item(Dice::Average, "Average")];
    if let Some(fixed @ Dice::Fixed(_)) = *dice {
        items.push(item(fixed, "Fixed"));
    }
    form::optional_pick(ui, "Dice", dice, Dice::default(), &items);
}

fn wego_fields(ui: &mut Ui, scenario: &mut EditableScenario) {
    form::turns(ui, "Storms", &mut scenario.storms, scenario.turns);
    form::number(
        ui,
        "Supply range",
        &mut scenario.supply_range,
        USUAL_SUPPLY_RANGE,
        0..=MOST_POINTS,
    );
    form::flag(ui, "Fog of war", &mut scenario.fog, true);
}

fn reactive_fields(ui: &mut Ui, scenario: &mut EditableScenario) {
    let sides = form::side_items(&scenario.sides, "Rolled for");
    form::pick(ui, "First initiative", &mut scenario.initiative, &sides);
    let losses = [
        item(Losses::Proportional, "Proportional"),
        item(Losses::Classic, "All or nothing"),
    ];
    let usual = Losses::default();
    form::optional_pick(ui, "Losses", &mut scenario.losses, usual, &losses);
}

fn victory_fields(ui: &mut Ui, victory: &mut Option<Margins>) {
    section(ui, "The lead for each victory");
    let before = victory.unwrap_or_default();
    let mut margins = before;
    lead_field(ui, "Minor", DragValue::new(&mut margins.minor));
    lead_field(ui, "Major", DragValue::new(&mut margins.major));
    lead_field(ui, "Decisive", DragValue::new(&mut margins.decisive));
    if margins != before {
        *victory = Some(margins);
    }
}

fn lead_field(ui: &mut Ui, name: &str, lead: DragValue) {
    field(ui, name, |ui| ui.add(lead.speed(DRAG_SPEED)));
}
