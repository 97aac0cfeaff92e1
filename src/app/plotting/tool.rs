//! The kinds of order that are given by pointing at a hex.

use crate::{
    app::input::Action,
    model::{Hex, Kind, MissionKind, Mode, Order, Unit, Work},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Move(Mode),
    Attack,
    Fire,
    Mission(MissionKind),
    Work(Task),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Breach,
    Clear,
    Demolish,
    Repair,
    Pontoon,
}

impl Default for Tool {
    fn default() -> Self {
        Self::Move(Mode::Normal)
    }
}

impl Task {
    const ALL: [Self; 5] = [
        Self::Pontoon,
        Self::Demolish,
        Self::Repair,
        Self::Breach,
        Self::Clear,
    ];

    /// The work for an engineer in `from` who is pointed at `hex`: the site itself, or the far bank.
    pub fn at(self, from: Hex, hex: Hex) -> Option<Work> {
        match self {
            Self::Breach => Some(Work::Breach(hex)),
            Self::Clear => Some(Work::Clear(hex)),
            Self::Demolish => from.dir_to(hex).map(Work::Demolish),
            Self::Repair => from.dir_to(hex).map(Work::Repair),
            Self::Pontoon => from.dir_to(hex).map(Work::Pontoon),
        }
    }
}

impl Tool {
    /// The tools for a kind of unit. The first is the one that it starts with.
    pub fn for_kind(kind: Kind) -> Vec<Self> {
        let mut tools = Vec::new();
        if !kind.is_asset() {
            tools.extend([Self::Move(Mode::Normal), Self::Move(Mode::Road)]);
        }
        if kind.has_zoc() {
            tools.extend([Self::Move(Mode::Attack), Self::Attack]);
        }
        tools.extend(kind.can_fire().then_some(Self::Fire));
        match kind {
            Kind::Air => tools.extend(
                [
                    MissionKind::Recon,
                    MissionKind::Interdict,
                    MissionKind::CounterAir,
                ]
                .map(Self::Mission),
            ),
            Kind::Ground => tools.push(Self::Mission(MissionKind::Raid)),
            Kind::Engineer => tools.extend(Task::ALL.map(Self::Work)),
            _ => {}
        }
        tools
    }

    /// The tool to hand when a unit is selected.
    pub fn for_unit(unit: &Unit) -> Self {
        match unit.order {
            Some(Order::Move(ref route)) => Self::Move(route.mode),
            Some(Order::Mission { kind, .. }) => Self::Mission(kind),
            _ => Self::for_kind(unit.kind())
                .first()
                .copied()
                .unwrap_or_default(),
        }
    }

    /// The tool that gives an order.
    pub fn of(order: &Order) -> Option<Self> {
        Some(match *order {
            Order::Move(ref route) => Self::Move(route.mode),
            Order::Attack { .. } => Self::Attack,
            Order::Fire { .. } => Self::Fire,
            Order::Mission { kind, .. } => Self::Mission(kind),
            Order::Work(Work::Breach(_)) => Self::Work(Task::Breach),
            Order::Work(Work::Clear(_)) => Self::Work(Task::Clear),
            Order::Work(Work::Demolish(_)) => Self::Work(Task::Demolish),
            Order::Work(Work::Repair(_)) => Self::Work(Task::Repair),
            Order::Work(Work::Pontoon(_)) => Self::Work(Task::Pontoon),
            Order::DigIn => return None,
        })
    }

    pub fn key(self) -> Option<Action> {
        match self {
            Self::Move(Mode::Normal) => Some(Action::Move),
            Self::Move(Mode::Road) => Some(Action::March),
            Self::Move(Mode::Attack) => Some(Action::FightThrough),
            Self::Attack => Some(Action::Attack),
            Self::Fire => Some(Action::Fire),
            Self::Mission(_) | Self::Work(_) => None,
        }
    }

    /// Its button's label and tip.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Move(Mode::Normal) => (
                "Move",
                "Go across country, and halt if the enemy bars the way",
            ),
            Self::Move(Mode::Road) => (
                "Road",
                "March in column: fastest, but weak in defence and open to ambush",
            ),
            Self::Move(Mode::Attack) => (
                "Move+attack",
                "Go across country, and attack whatever bars the way",
            ),
            Self::Attack => (
                "Attack",
                "A set-piece attack on a neighbouring hex. It takes the whole turn",
            ),
            Self::Fire => (
                "Fire",
                "Support an attack, bombard a hex, or help a friendly hex to defend",
            ),
            Self::Mission(MissionKind::Recon) => ("Recon", "See everything in an area this turn"),
            Self::Mission(MissionKind::Interdict) => (
                "Interdict",
                "Slow the enemy's movement and strain its supply in an area",
            ),
            Self::Mission(MissionKind::CounterAir) => (
                "Counter-air",
                "Drive off enemy missions in an area, and fire on its air strikes",
            ),
            Self::Mission(MissionKind::Raid) => ("Raid", "Strain the enemy's supply in an area"),
            Self::Work(Task::Breach) => ("Breach", "Clear enemy mines in this hex or the next"),
            Self::Work(Task::Clear) => ("Clear", "Clear rubble in this hex or the next"),
            Self::Work(Task::Demolish) => (
                "Demolish",
                "Blow a bridge at the end of the turn. Point at the far bank",
            ),
            Self::Work(Task::Repair) => ("Repair", "Rebuild a bridge. Point at the far bank"),
            Self::Work(Task::Pontoon) => (
                "Pontoon",
                "Span a river for as long as the engineers stay. Point at the far bank",
            ),
        }
    }
}
