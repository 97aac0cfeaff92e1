//! What the player has in hand: the selected units, a tool, and so the orders that a click on a hex would give.

use super::tool::Tool;
use crate::{
    english,
    knowledge::SideView,
    model::{Hex, Intensity, Kind, Mode, Order, Route, Unit, UnitId, Way},
    planning::Router,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    pub units: Vec<UnitId>,
    pub tool: Tool,
    /// The tool was picked on purpose, so a left click uses it too and it is taken literally.
    pub is_tool_picked: bool,
    /// Clicks add to the route instead of replacing it.
    pub adds_waypoints: bool,
    pub wait: u16,
    pub intensity: Intensity,
}

impl Default for Selection {
    fn default() -> Self {
        Self {
            units: Vec::new(),
            tool: Tool::default(),
            is_tool_picked: false,
            adds_waypoints: false,
            wait: 0,
            intensity: Intensity::Assault,
        }
    }
}

impl Selection {
    pub fn select(&mut self, view: &SideView, units: impl IntoIterator<Item = UnitId>) {
        *self = Self {
            units: units
                .into_iter()
                .filter(|&id| view.unit(id).is_in_play())
                .collect(),
            ..Self::default()
        };
        let Some(first) = self.first(view) else {
            return;
        };
        self.tool = Tool::for_unit(first);
        match first.order {
            Some(Order::Move(ref route)) if self.units.len() == 1 => {
                (self.wait, self.intensity) = (route.wait, route.intensity)
            }
            Some(Order::Attack { intensity, .. }) => self.intensity = intensity,
            _ => {}
        }
    }

    pub fn toggle(&mut self, view: &SideView, id: UnitId) {
        let others = self.units.iter().copied().filter(|&other| other != id);
        let units: Vec<UnitId> = others
            .chain((!self.units.contains(&id)).then_some(id))
            .collect();
        self.select(view, units);
    }

    pub fn retain_units_in_play(&mut self, view: &SideView) {
        self.units.retain(|&id| view.unit(id).is_in_play());
    }

    pub fn first<'a>(&self, view: &'a SideView) -> Option<&'a Unit> {
        self.units.first().map(|&id| view.unit(id))
    }

    pub fn selected<'a>(&self, view: &'a SideView) -> impl Iterator<Item = &'a Unit> {
        self.units.iter().map(|&id| view.unit(id))
    }

    /// The tools that any selected unit can use.
    pub fn tools(&self, view: &SideView) -> Vec<Tool> {
        let mut tools = Vec::new();
        for tool in self
            .selected(view)
            .flat_map(|unit| Tool::for_kind(unit.kind()))
        {
            if !tools.contains(&tool) {
                tools.push(tool);
            }
        }
        tools
    }

    /// The hexes that a tool can be used on, if they are few enough to show.
    pub fn targets(&self, view: &SideView, tool: Tool) -> Vec<Hex> {
        let literal = Self {
            tool,
            is_tool_picked: true,
            ..self.clone()
        };
        let near = self.selected(view).filter_map(|unit| match tool {
            Tool::Attack | Tool::Work(_) => Some((unit.at()?, 1)),
            Tool::Fire => Some((unit.firing_point()?, u32::from(unit.profile.range).min(40))),
            _ => None,
        });
        let hexes = near.flat_map(|(at, radius)| view.setup.map.terrain.within(at, radius));
        hexes
            .filter(|&hex| {
                self.selected(view).any(|unit| {
                    literal
                        .aimed_order(view, unit, hex)
                        .is_some_and(|order| view.check_order(unit, &order).is_ok())
                })
            })
            .collect()
    }

    /// Why a tool is of no use to the selection, wherever it is pointed.
    pub fn obstacle(&self, view: &SideView, tool: Tool) -> Option<&'static str> {
        let on_road = |unit: &Unit| {
            unit.at()
                .is_some_and(|at| !view.setup.map.sides(Way::Road, at).is_empty())
        };
        let all = |holds: &dyn Fn(&Unit) -> bool| self.selected(view).all(holds);
        match tool {
            _ if all(&|unit| unit.kind() == Kind::Air)
                && !view.setup.calendar.can_fly(view.turn) =>
            {
                Some("Nothing flies at night or in a storm")
            }
            Tool::Move(_) if all(&|unit| unit.profile.movement == 0) => Some("It cannot move"),
            Tool::Move(Mode::Road) if all(&|unit| !on_road(unit)) => {
                Some("A road march must start on a road")
            }
            Tool::Move(Mode::Road) if all(&|unit| !view.stores.can_march(unit)) => {
                Some("Vehicles need fuel for a road march. Issue it below")
            }
            Tool::Work(_) if self.targets(view, tool).is_empty() => {
                Some("There is no such work to do in or beside this hex")
            }
            _ => None,
        }
    }

    /// The order, other than a move, that pointing at a hex means for a unit. Unless a tool was picked on purpose,
    /// pointing at the enemy means attacking it as best the unit can.
    fn aimed_order(&self, view: &SideView, unit: &Unit, hex: Hex) -> Option<Order> {
        let attack = Order::Attack {
            target: hex,
            intensity: self.intensity,
            advance: true,
        };
        let fire = Order::Fire { target: hex };
        let at_the_enemy = || {
            [&attack, &fire]
                .into_iter()
                .find(|order| view.check_order(unit, order).is_ok())
                .cloned()
        };
        match self.tool {
            Tool::Attack if unit.kind().can_fire() => Some(fire),
            Tool::Attack => Some(attack),
            Tool::Fire => Some(fire),
            Tool::Mission(kind) => Some(Order::Mission { kind, target: hex }),
            Tool::Work(task) => task.at(unit.at()?, hex).map(Order::Work),
            Tool::Move(_) if !self.is_tool_picked && view.knowledge.sees_enemy_at(hex) => {
                at_the_enemy().or(unit.kind().can_fire().then_some(fire))
            }
            Tool::Move(_) => None,
        }
    }

    /// The orders that a click on a hex would give, or why it would give none.
    pub fn orders(
        &self,
        view: &SideView,
        hex: Hex,
        extends: bool,
    ) -> Result<Vec<(UnitId, Order)>, String> {
        let (mut orders, mut movers) = (Vec::new(), Vec::new());
        for unit in self.selected(view) {
            match (
                self.aimed_order(view, unit, hex).filter(|_| !extends),
                self.tool,
            ) {
                (Some(order), _) => orders.push((unit, Ok(order))),
                (None, Tool::Move(_)) if unit.at().is_some() => movers.push(unit),
                (None, _) => orders.push((unit, Err("must be next to that hex".to_owned()))),
            }
        }
        if let Tool::Move(mode) = self.tool {
            let storms = !self.is_tool_picked
                && view.knowledge.sees_enemy_at(hex)
                && movers.iter().any(|unit| unit.kind().has_zoc());
            let pattern = Route {
                path: Vec::new(),
                mode: if storms { Mode::Attack } else { mode },
                wait: self.wait,
                intensity: self.intensity,
            };
            orders.extend(routes(view, &movers, hex, &pattern, extends));
        }
        let checked = orders.into_iter().map(|(unit, order)| {
            let legal = order.and_then(|order| match view.check_order(unit, &order) {
                Ok(()) => Ok((unit.id, order)),
                Err(objection) => Err(objection.to_string()),
            });
            legal.map_err(|objection| format!("{} {objection}", unit.name()))
        });
        let (legal, refused): (Vec<_>, Vec<_>) = checked.partition(Result::is_ok);
        if legal.is_empty() { refused } else { legal }
            .into_iter()
            .collect()
    }

    /// A line for the foot of the map on what a click will do.
    pub fn hint(&self, view: &SideView) -> String {
        let who = match self.units[..] {
            [] => {
                return "Click a counter to select it. Drag to pan, and use the wheel to zoom."
                    .to_owned();
            }
            [only] => view.unit(only).name().to_owned(),
            _ => english::count(self.units.len(), "unit"),
        };
        match self.tool {
            Tool::Move(_) if self.adds_waypoints => {
                format!("{who}: click each waypoint in turn. Esc when done.")
            }
            tool if self.is_tool_picked => format!(
                "{who}: click a hex to give the order “{}”. Esc to go back.",
                tool.words().0
            ),
            Tool::Move(_) => format!(
                "{who}: right-click a hex to move, or an enemy to attack. Shift adds a waypoint."
            ),
            tool => format!(
                "{who}: right-click a hex to give the order “{}”.",
                tool.words().0
            ),
        }
    }
}

fn routes<'a>(
    view: &SideView,
    movers: &[&'a Unit],
    goal: Hex,
    pattern: &Route,
    extends: bool,
) -> Vec<(&'a Unit, Result<Order, String>)> {
    let lost = || {
        format!(
            "knows no {} to {}",
            if pattern.mode == Mode::Road {
                "road"
            } else {
                "way"
            },
            view.setup.map.name_of(goal)
        )
    };
    if movers.len() > 1 && !extends {
        let routes = view.group_routes(
            &movers.iter().map(|unit| unit.id).collect::<Vec<_>>(),
            goal,
            pattern,
        );
        let route_of = |unit: &Unit| {
            routes
                .iter()
                .find(|(id, _)| *id == unit.id)
                .map(|(_, route)| Order::Move(route.clone()))
        };
        return movers
            .iter()
            .map(|&unit| (unit, route_of(unit).ok_or_else(lost)))
            .collect();
    }
    let router = Router::new(view);
    let route_of = |unit: &Unit| {
        let mut route = unit.route().filter(|_| extends).unwrap_or(pattern).clone();
        let from = route.path.last().copied().or(unit.at())?;
        route
            .path
            .extend(router.route(unit, route.mode, from, goal)?);
        Some(Order::Move(route))
    };
    movers
        .iter()
        .map(|&unit| (unit, route_of(unit).ok_or_else(lost)))
        .collect()
}
