//! The selected units, with the tool and the options for their next order.

use std::{iter, mem};

use super::tool::Tool;
use crate::{
    knowledge::SideView,
    model::{Hex, Intensity, Kind, Mode, Order, Unit, UnitId, Way},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub ids: Vec<UnitId>,
    pub formation: Option<Formation>,
    pub tool: Tool,
    /// The player chose the tool by its button or key. A left click then uses it too, and a move
    /// onto an enemy is not turned into an attack.
    pub is_tool_picked: bool,
    /// Clicks add to the route instead of replacing it.
    pub adds_waypoints: bool,
    /// Slices for a new route to wait before setting off.
    pub wait: u16,
    pub intensity: Intensity,
}

/// The formation that a selection stands for, and that can be given an intent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formation {
    pub hq: UnitId,
    /// All its units are selected, and not just its Hq.
    pub is_whole: bool,
    /// It was picked from the list of formations, which then stays near the top of the panel.
    pub is_from_list: bool,
}

impl Formation {
    /// That of a lone Hq which has troops, or the one that the units make up exactly.
    fn of(view: &SideView, ids: &[UnitId]) -> Option<Self> {
        let first = view.unit(*ids.first()?);
        let is_whole = ids.len() > 1;
        let is_selected = |hq: &&Unit| {
            let members = view.command_tree(hq.id);
            if is_whole {
                members.len() == ids.len() && members.iter().all(|id| ids.contains(id))
            } else {
                hq.id == first.id && members.len() > 1
            }
        };
        let chain = iter::once(first).chain(first.superiors(&view.units));
        let hq = chain.filter(|hq| hq.kind() == Kind::Hq).find(is_selected)?;
        Some(Self {
            hq: hq.id,
            is_whole,
            is_from_list: false,
        })
    }
}

impl Selection {
    /// Those of the units that are in play. The first sets the tool and its options.
    pub fn of(view: &SideView, ids: impl IntoIterator<Item = UnitId>) -> Self {
        let mut selection = Self {
            ids: ids.into_iter().collect(),
            ..Self::default()
        };
        selection.retain_units_in_play(view);
        selection.formation = Formation::of(view, &selection.ids);
        selection.reset_tool(view);
        selection
    }

    /// It may have lost its Hq, or be down to one unit.
    pub fn of_listed_formation(view: &SideView, hq: UnitId) -> Self {
        Self {
            formation: Some(Formation {
                hq,
                is_whole: true,
                is_from_list: true,
            }),
            ..Self::of(view, view.command_tree(hq))
        }
    }

    /// Puts the tool and its options back to what suits the first unit. The staff's way of moving
    /// was chosen for the staff's route, so it is not passed on to the player's.
    pub fn reset_tool(&mut self, view: &SideView) {
        *self = Self {
            ids: mem::take(&mut self.ids),
            formation: self.formation,
            ..Self::default()
        };
        if let Some(first) = self.first(view)
            && first.route().is_none_or(|route| !route.drafted)
        {
            self.tool = Tool::default_for(first);
            self.copy_options_from(first);
        }
    }

    fn copy_options_from(&mut self, unit: &Unit) {
        let Some(order) = &unit.order else { return };
        match order {
            Order::Move(route) => {
                if self.ids.len() == 1 {
                    self.wait = route.wait;
                    self.intensity = route.intensity;
                }
            }
            Order::Attack { intensity, .. } => self.intensity = *intensity,
            Order::Fire { .. }
            | Order::Mission { .. }
            | Order::DigIn
            | Order::Work(_)
            | Order::Exit
            | Order::Refit => {}
        }
    }

    /// Adds a unit, or removes it if it is selected already.
    pub fn toggle(&mut self, view: &SideView, id: UnitId) {
        let mut ids = self.ids.clone();
        if ids.contains(&id) {
            ids.retain(|&other| other != id);
        } else {
            ids.push(id);
        }
        *self = Self::of(view, ids);
    }

    /// A unit leaves play when it is split or combined, or when that is undone. A whole formation
    /// stays whole.
    pub fn retain_units_in_play(&mut self, view: &SideView) {
        if let Some(formation) = self.formation.filter(|formation| formation.is_whole) {
            self.ids = view.command_tree(formation.hq);
        }
        self.ids.retain(|&id| view.unit(id).is_in_play());
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    pub fn is_fixed(&self, view: &SideView) -> bool {
        self.units(view).all(|unit| unit.fixed)
    }

    /// Otherwise a left click selects, and only a right click gives orders.
    pub fn left_click_gives_orders(&self) -> bool {
        self.is_tool_picked || self.adds_waypoints
    }

    pub fn first<'a>(&self, view: &'a SideView) -> Option<&'a Unit> {
        self.ids.first().map(|&id| view.unit(id))
    }

    pub fn units<'a>(&self, view: &'a SideView) -> impl Iterator<Item = &'a Unit> {
        self.ids.iter().map(|&id| view.unit(id))
    }

    pub fn units_on_map<'a>(&self, view: &'a SideView) -> impl Iterator<Item = &'a Unit> {
        self.units(view).filter(|unit| unit.at().is_some())
    }

    /// The tools that any selected unit can use.
    pub fn tools(&self, view: &SideView) -> Vec<Tool> {
        let mut tools = Vec::new();
        for unit in self.units(view) {
            for tool in Tool::for_kind(unit.kind()) {
                if !tools.contains(&tool) {
                    tools.push(tool);
                }
            }
        }
        tools
    }

    /// The hexes that a tool can be used on, if they are few enough to show.
    pub fn targets(&self, view: &SideView, tool: Tool) -> Vec<Hex> {
        self.units(view)
            .filter_map(|unit| tool.range(unit))
            .flat_map(|range| view.setup.map.terrain.within(range.centre, range.radius))
            .filter(|&hex| self.can_use_on(view, tool, hex))
            .collect()
    }

    fn can_use_on(&self, view: &SideView, tool: Tool, hex: Hex) -> bool {
        self.units(view).any(|unit| {
            let order = tool.order_at(unit, hex, self.intensity);
            order.is_some_and(|order| view.check_order(unit, &order).is_ok())
        })
    }

    /// Why a tool is of no use to the selection, wherever it is pointed.
    pub fn why_unusable(&self, view: &SideView, tool: Tool) -> Option<&'static str> {
        let is_all_aircraft = self.units(view).all(|unit| unit.kind() == Kind::Air);
        if is_all_aircraft && !view.can_fly() {
            return Some("Nothing flies at night or in a storm");
        }
        match tool {
            Tool::Move(_) | Tool::Attack if self.is_fixed(view) => {
                Some("It is fixed until it is released or attacked")
            }
            Tool::Move(mode) => self.why_unable_to_move(view, mode),
            Tool::Work(_) => {
                let has_no_work = self.targets(view, tool).is_empty();
                has_no_work.then_some("There is no such work to do in or beside this hex")
            }
            Tool::Attack | Tool::Fire | Tool::Mission(_) => None,
        }
    }

    fn why_unable_to_move(&self, view: &SideView, mode: Mode) -> Option<&'static str> {
        let is_by_road = mode == Mode::Road;
        if self.units(view).all(|unit| unit.profile.movement == 0) {
            Some("It cannot move")
        } else if is_by_road && !self.units(view).any(|unit| is_on_road(view, unit)) {
            Some("A road march must start on a road")
        } else if is_by_road && !self.units(view).any(|unit| view.stores.can_march(unit)) {
            Some("Vehicles need fuel for a road march. Issue it below")
        } else {
            None
        }
    }
}

fn is_on_road(view: &SideView, unit: &Unit) -> bool {
    unit.at()
        .is_some_and(|at| !view.setup.map.sides(Way::Road, at).is_empty())
}
