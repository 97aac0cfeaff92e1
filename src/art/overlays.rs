//! Overlays that a player switches on over the board.

use super::{
    ArrowStyle, Layers,
    geometry::{Point, centre},
    palette::{self, ATTACK, GOLD, GOOD, GREY, INK, MOVE},
};
use crate::{
    english,
    knowledge::SideView,
    model::{Kind, RuleSet, Supply},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Overlay {
    Supply,
    Command,
    EnemyZoc,
    Sight,
    Objectives,
}

impl Overlay {
    pub const ALL: [Self; 5] = [
        Self::Supply,
        Self::Command,
        Self::EnemyZoc,
        Self::Sight,
        Self::Objectives,
    ];

    pub fn suits(self, rules: &RuleSet) -> bool {
        *rules == RuleSet::Wego || matches!(self, Self::EnemyZoc | Self::Objectives)
    }

    pub fn name(self) -> &'static str {
        ["Supply", "Command", "Enemy ZOC", "Sight", "Objectives"][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Supply => {
                "Each unit's supply state, and the path that supply would take past the enemies in sight"
            }
            Self::Command => "Each Hq's range, and the units that it commands",
            Self::EnemyZoc => "The zones of control of the enemies in sight",
            Self::Sight => {
                "The hexes that you can see. Enemies that lie still in cover stay hidden"
            }
            Self::Objectives => "What each objective is worth, and who holds it as far as you know",
        }
    }
}

impl Layers {
    pub fn overlay(&mut self, overlay: Overlay, view: &SideView) {
        let (setup, hexes) = (&view.setup, view.setup.map.terrain.hexes());
        match overlay {
            Overlay::Supply => self.supply(view),
            Overlay::Command => self.command(view),
            Overlay::EnemyZoc => {
                let (zoc, board) = (view.enemy_zoc(), view.reactive_board());
                let is_in = |hex| {
                    board
                        .as_ref()
                        .map_or(zoc[hex], |board| board.in_enemy_zoc(board.awaited(), hex))
                };
                self.under
                    .region(hexes.filter(|&hex| is_in(hex)), ATTACK, 0.22);
            }
            Overlay::Sight => {
                let seen = view.sight();
                self.under
                    .region(hexes.filter(|&hex| !seen[hex]), INK, 0.35);
            }
            Overlay::Objectives => {
                for (objective, holder) in setup
                    .objectives
                    .iter()
                    .zip(&view.knowledge.scoreboard.holders)
                {
                    let colour = holder.map(|side| palette::livery(setup, side).badge);
                    let owner = holder.map_or("open", |side| &setup.sides[side].name);
                    self.under
                        .region([objective.at], colour.unwrap_or(GOLD), 0.4);
                    let worth = english::count(objective.points.into(), "point");
                    self.over.tag(
                        centre(objective.at) - Point::Y * 36.0,
                        format!("{worth}, {owner}"),
                        colour.unwrap_or(GREY),
                    );
                }
            }
        }
    }

    fn supply(&mut self, view: &SideView) {
        for (id, line) in view.supply_lines() {
            let points = line.path.iter().map(|&hex| centre(hex)).collect();
            self.under.arrow(
                points,
                (0.0, 27.0),
                ArrowStyle {
                    colour: palette::of_supply(line.state),
                    width: 3.0,
                    dash: None,
                },
            );
            let unit = view.unit(id);
            let Some(at) = unit.at() else { continue };
            let worst = view
                .units_at(at)
                .max_by_key(|other| (other.supply, other.id))
                .map(|other| other.id);
            if worst == Some(id) {
                let is_traced = line.state == unit.supply
                    && line.state <= Supply::Extended
                    && !line.path.is_empty();
                let cost = if is_traced {
                    format!(" {}/{}", line.cost, view.setup.supply_range)
                } else {
                    String::new()
                };
                self.over.minor_tag(
                    centre(at) + Point::Y * 33.0,
                    format!("{}{cost}", unit.supply.name()),
                    palette::of_supply(unit.supply),
                );
            }
        }
    }

    fn command(&mut self, view: &SideView) {
        for (hq, at) in view.on_map().filter(|(unit, _)| unit.kind() == Kind::Hq) {
            self.under.region(
                view.setup.map.terrain.within(at, hq.profile.range.into()),
                MOVE,
                0.09,
            );
        }
        for (unit, at) in view.on_map() {
            let is_out = view.is_out_of_command(unit);
            if let Some(hq_at) = unit.profile.hq.and_then(|hq| view.unit(hq).at()) {
                self.under.dashed(
                    &[centre(hq_at), centre(at)],
                    2.2,
                    if is_out { ATTACK } else { GOOD },
                    (7.0, 4.0),
                );
            }
            if is_out {
                self.over
                    .minor_tag(centre(at) - Point::Y * 33.0, "out of command", ATTACK);
            }
        }
    }
}
