//! The selected hex: its name, its objective and its units.

use bevy_egui::egui::Ui;

use super::{Editor, form};
use crate::{
    app::{
        theme::{self, muted},
        widgets::{card, ledger, section},
    },
    english::capitalised,
    model::{Kind, Landing, Place, Setup, Stance},
    scenario::{
        EditableScenario, MOST_MP, MOST_POINTS,
        file::{Rules, UnitFile},
    },
};

impl Editor {
    pub(super) fn hex_page(&mut self, ui: &mut Ui) {
        let (file, setup) = (
            &mut self.document.file,
            self.document
                .deployed
                .as_ref()
                .map(|deployed| &*deployed.setup),
        );
        let Some((hex, setup)) = self
            .selected
            .zip(setup)
            .filter(|(hex, setup)| setup.map.contains(*hex))
        else {
            ui.label(muted("Click a hex with the Select tool."));
            return;
        };
        ledger(
            ui,
            theme::strong(setup.map.terrain[hex].name(), 14.0),
            hex.to_string(),
        );
        let index = file.map.places.iter().position(|place| place.at == hex);
        let mut name = index
            .map(|index| file.map.places[index].name.clone())
            .unwrap_or_default();
        match (form::text(ui, "Place name", &mut name), index) {
            (true, Some(index)) if name.is_empty() => drop(file.map.places.remove(index)),
            (true, Some(index)) => file.map.places[index].name = name,
            (true, None) => file.map.places.push(Place { at: hex, name }),
            (false, _) => {}
        }
        for objective in file
            .objectives
            .iter_mut()
            .filter(|objective| objective.at == hex)
        {
            section(ui, "Objective");
            form::number(ui, "Points", &mut objective.points, 1, 0..=999);
            let holders = file.sides.iter().map(|side| {
                (
                    Some(side.id.clone()),
                    side.name.as_ref().unwrap_or(&side.id).as_str(),
                )
            });
            form::pick(
                ui,
                "Held by",
                &mut objective.held_by,
                [(None, "Nobody")].into_iter().chain(holders),
            );
        }
        let here = file.sides.iter().enumerate().flat_map(|(side, written)| {
            written
                .units
                .iter()
                .enumerate()
                .filter(|(_, unit)| unit.at == hex)
                .map(move |(index, _)| (side, index))
        });
        for (side, index) in here.collect::<Vec<_>>() {
            if ui
                .push_id((side, index), |ui| {
                    card(ui, |ui| unit_card(ui, file, side, index, setup))
                })
                .inner
            {
                let unit = file.sides[side].units[index].clone();
                return file.remove_units(|other| *other == unit);
            }
        }
    }
}

/// Returns whether the unit is to be removed.
fn unit_card(
    ui: &mut Ui,
    file: &mut EditableScenario,
    side: usize,
    index: usize,
    setup: &Setup,
) -> bool {
    ui.spacing_mut().item_spacing.y = 3.0;
    let mut unit = file.sides[side].units[index].clone();
    let (old_id, units) = (unit.id.clone(), || {
        file.sides.iter().flat_map(|side| &side.units)
    });
    // While an id is shared it is not followed elsewhere, or the other unit would be renamed too.
    let is_renamed = form::text(ui, "Id", &mut unit.id)
        && units()
            .filter(|other| other.id == old_id || other.id == unit.id)
            .count()
            == 1;
    form::optional_text(ui, "Name", &mut unit.name, &unit.id);
    if !file.types.is_empty() {
        let types = file
            .types
            .keys()
            .map(|name| (Some(name.clone()), name.as_str()));
        form::pick(
            ui,
            "Type",
            &mut unit.type_name,
            [(None, "None")].into_iter().chain(types),
        );
    }
    let typical = UnitFile {
        type_name: unit.type_name.clone(),
        ..UnitFile::default()
    }
    .filled_from(&file.types);
    let kinds: Vec<Kind> = match file.rules {
        Rules::Wego => setup
            .tables
            .kinds
            .keys()
            .copied()
            .filter(|kind| !kind.is_asset())
            .collect(),
        Rules::Reactive => vec![Kind::Infantry, Kind::Cavalry, Kind::Artillery],
    };
    let inherited = typical
        .kind
        .map(|kind| (None, format!("{} (its type's)", capitalised(kind.name()))));
    form::pick(
        ui,
        "Kind",
        &mut unit.kind,
        inherited.into_iter().chain(
            kinds
                .into_iter()
                .map(|kind| (Some(kind), capitalised(kind.name()))),
        ),
    );
    form::number(
        ui,
        "Arrives on turn",
        &mut unit.arrives,
        1,
        1..=file.turns.max(1),
    );
    let kind = unit.filled_from(&file.types).kind();
    if let Some(rules) = setup.rules.reactive() {
        form::number(
            ui,
            "Strength",
            &mut unit.combat,
            typical.combat.unwrap_or(0),
            1..=MOST_POINTS,
        );
        form::number(
            ui,
            "Movement",
            &mut unit.movement,
            typical
                .movement
                .or(rules.tables.allowance(kind))
                .unwrap_or(0),
            0..=MOST_MP,
        );
        if kind == Kind::Artillery || unit.limbered.is_some() {
            form::flag(
                ui,
                "Limbered",
                &mut unit.limbered,
                typical.limbered == Some(true),
            );
        }
    } else {
        let hqs = file.sides[side].units.iter().filter(|other| {
            other.id != old_id && other.filled_from(&file.types).kind == Some(Kind::Hq)
        });
        form::pick(
            ui,
            "Under the Hq",
            &mut unit.hq,
            [(None, "None")].into_iter().chain(hqs.map(|hq| {
                (
                    Some(hq.id.clone()),
                    hq.name.as_ref().unwrap_or(&hq.id).as_str(),
                )
            })),
        );
        wego_fields(ui, &mut unit, &typical, kind, setup);
    }
    if is_renamed {
        file.rename_unit(&old_id, &unit.id);
    }
    file.sides[side].units[index] = unit;
    ui.button("Remove this unit").clicked()
}

fn wego_fields(ui: &mut Ui, unit: &mut UnitFile, typical: &UnitFile, kind: Kind, setup: &Setup) {
    let Some(row) = setup.tables.kinds.get(&kind) else {
        return;
    };
    form::pick(
        ui,
        "Comes by",
        &mut unit.by,
        [
            (None, "Land"),
            (Some(Landing::Sea), "Sea"),
            (Some(Landing::Air), "Air"),
        ],
    );
    let numbers = [
        (
            "Attack",
            &mut unit.attack,
            typical.attack.unwrap_or(row.attack),
            0..=MOST_POINTS,
        ),
        (
            "Defence",
            &mut unit.defence,
            typical.defence.unwrap_or(row.defence),
            0..=MOST_POINTS,
        ),
        (
            "Movement",
            &mut unit.movement,
            typical.movement.unwrap_or(row.movement),
            0..=MOST_MP,
        ),
        (
            "Range",
            &mut unit.range,
            typical.range.unwrap_or(row.range),
            0..=MOST_POINTS,
        ),
        (
            "Size",
            &mut unit.size,
            typical.size.unwrap_or(1),
            1..=MOST_POINTS,
        ),
        ("Parts", &mut unit.parts, typical.parts.unwrap_or(1), 1..=6),
        (
            "Quality",
            &mut unit.quality,
            typical.quality.unwrap_or(3),
            1..=5,
        ),
        (
            "Strength",
            &mut unit.strength,
            typical.strength.unwrap_or(100),
            1..=100,
        ),
        (
            "Readiness",
            &mut unit.readiness,
            typical.readiness.unwrap_or(100),
            0..=100,
        ),
        (
            "Efficiency",
            &mut unit.efficiency,
            typical.efficiency.unwrap_or(100),
            0..=100,
        ),
    ];
    for (name, value, usual, range) in numbers.into_iter().filter(|&(name, ..)| {
        (name != "Range" || !kind.has_zoc()) && (name != "Efficiency" || kind == Kind::Hq)
    }) {
        form::number(ui, name, value, usual, range);
    }
    let usual = typical.stance.unwrap_or_default();
    form::optional_pick(
        ui,
        "Stance",
        &mut unit.stance,
        usual,
        Stance::ALL.map(|it| (it, it.name())),
    );
    form::flag(ui, "Dug in", &mut unit.dug_in, typical.dug_in == Some(true));
}
