//! The kinds of order that are given by pointing at a hex: who has each, the order that it makes,
//! and how it is shown.

use crate::{
    app::input::Action,
    art::palette::{self, Colour},
    model::{Hex, Intensity, Kind, MissionKind, Mode, Order, Unit, Work},
};

/// Targets further off than this many hexes are not marked, since each is checked in every frame.
const LONGEST_RANGE_SHOWN: u32 = 40;

/// An [`Order`] that has yet to be given its hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Move(Mode),
    Attack,
    Fire,
    Mission(MissionKind),
    Work(WorkKind),
}

/// An engineer's [`Work`] that has yet to be given its site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkKind {
    Breach,
    Clear,
    Demolish,
    Repair,
    Pontoon,
}

/// The hexes in which to look for a tool's targets.
pub struct TargetRange {
    pub centre: Hex,
    pub radius: u32,
}

impl Default for Tool {
    fn default() -> Self {
        Self::Move(Mode::Normal)
    }
}

impl Tool {
    /// The tools for a kind of unit, in the order of their buttons.
    pub fn for_kind(kind: Kind) -> Vec<Self> {
        let mut tools = Vec::new();
        if !kind.is_asset() {
            tools.push(Self::Move(Mode::Normal));
            tools.push(Self::Move(Mode::Road));
        }
        if kind.has_zoc() {
            tools.push(Self::Move(Mode::Attack));
            tools.push(Self::Attack);
        }
        if kind.can_fire() {
            tools.push(Self::Fire);
        }
        if kind == Kind::Air {
            tools.push(Self::Mission(MissionKind::Recon));
            tools.push(Self::Mission(MissionKind::Interdict));
            tools.push(Self::Mission(MissionKind::CounterAir));
        }
        if kind == Kind::Ground {
            tools.push(Self::Mission(MissionKind::Raid));
        }
        if kind == Kind::Engineer {
            tools.extend(WorkKind::ALL.map(Self::Work));
        }
        tools
    }

    /// The tool that a unit starts with when it is selected.
    pub fn default_for(unit: &Unit) -> Self {
        match &unit.order {
            Some(Order::Move(route)) => Self::Move(route.mode),
            Some(Order::Mission { kind, .. }) => Self::Mission(*kind),
            Some(
                Order::Attack { .. }
                | Order::Fire { .. }
                | Order::DigIn
                | Order::Work(_)
                | Order::Exit
                | Order::Refit,
            )
            | None => {
                let tools = Self::for_kind(unit.kind());
                tools.first().copied().unwrap_or_default()
            }
        }
    }

    /// The order, legal or not, that pointing at a hex means for a unit. There is none for a move,
    /// which needs a route, or for work on a hexside that is not next to the unit.
    pub fn order_at(self, unit: &Unit, target: Hex, intensity: Intensity) -> Option<Order> {
        match self {
            Self::Move(_) => None,
            // Guns that are selected along with the attackers support them.
            Self::Attack if unit.kind().can_fire() => Some(Order::Fire { target }),
            Self::Attack => Some(attack_order(target, intensity)),
            Self::Fire => Some(Order::Fire { target }),
            Self::Mission(kind) => Some(Order::Mission { kind, target }),
            Self::Work(kind) => kind.work_at(unit.at()?, target).map(Order::Work),
        }
    }

    /// The tool that gives an order, if the order needs a hex.
    pub fn of(order: &Order) -> Option<Self> {
        match order {
            Order::Move(route) => Some(Self::Move(route.mode)),
            Order::Attack { .. } => Some(Self::Attack),
            Order::Fire { .. } => Some(Self::Fire),
            Order::Mission { kind, .. } => Some(Self::Mission(*kind)),
            Order::Work(work) => Some(Self::Work(WorkKind::of(*work))),
            Order::DigIn | Order::Exit | Order::Refit => None,
        }
    }

    /// `None` if the tool can be pointed anywhere.
    pub fn range(self, unit: &Unit) -> Option<TargetRange> {
        match self {
            Self::Attack | Self::Work(_) => Some(TargetRange {
                centre: unit.at()?,
                radius: 1,
            }),
            Self::Fire => Some(TargetRange {
                centre: unit.firing_point()?,
                radius: u32::from(unit.profile.range).min(LONGEST_RANGE_SHOWN),
            }),
            Self::Move(_) | Self::Mission(_) => None,
        }
    }

    /// The colour of the hexes that it can be used on.
    pub fn colour(self) -> Colour {
        match self {
            Self::Move(mode) => palette::of_mode(mode),
            Self::Attack | Self::Mission(_) => palette::ATTACK,
            Self::Fire => palette::FIRE,
            Self::Work(_) => palette::WORK,
        }
    }

    pub fn shortcut(self) -> Option<Action> {
        match self {
            Self::Move(Mode::Normal) => Some(Action::Move),
            Self::Move(Mode::Road) => Some(Action::March),
            Self::Move(Mode::Attack) => Some(Action::FightThrough),
            Self::Attack => Some(Action::Attack),
            Self::Fire => Some(Action::Fire),
            Self::Mission(_) | Self::Work(_) => None,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Move(Mode::Normal) => "Move",
            Self::Move(Mode::Road) => "Road",
            Self::Move(Mode::Attack) => "Move+attack",
            Self::Attack => "Attack",
            Self::Fire => "Fire",
            Self::Mission(MissionKind::Recon) => "Recon",
            Self::Mission(MissionKind::Interdict) => "Interdict",
            Self::Mission(MissionKind::CounterAir) => "Counter-air",
            Self::Mission(MissionKind::Raid) => "Raid",
            Self::Work(WorkKind::Breach) => "Breach",
            Self::Work(WorkKind::Clear) => "Clear",
            Self::Work(WorkKind::Demolish) => "Demolish",
            Self::Work(WorkKind::Repair) => "Repair",
            Self::Work(WorkKind::Pontoon) => "Pontoon",
        }
    }

    pub fn tip(self) -> &'static str {
        match self {
            Self::Move(Mode::Normal) => "Go across country, and halt if the enemy bars the way",
            Self::Move(Mode::Road) => {
                "March in column: fastest, but weak in defence and open to ambush"
            }
            Self::Move(Mode::Attack) => "Go across country, and attack whatever bars the way",
            Self::Attack => "A set-piece attack on a neighbouring hex. It takes the whole turn",
            Self::Fire => "Support an attack, bombard a hex, or help a friendly hex to defend",
            Self::Mission(MissionKind::Recon) => "See everything in an area this turn",
            Self::Mission(MissionKind::Interdict) => {
                "Slow the enemy's movement and strain its supply in an area"
            }
            Self::Mission(MissionKind::CounterAir) => {
                "Drive off enemy missions in an area, and fire on its air strikes"
            }
            Self::Mission(MissionKind::Raid) => "Strain the enemy's supply in an area",
            Self::Work(WorkKind::Breach) => "Clear enemy mines in this hex or the next",
            Self::Work(WorkKind::Clear) => "Clear rubble in this hex or the next",
            Self::Work(WorkKind::Demolish) => {
                "Blow a bridge at the end of the turn. Point at the far bank"
            }
            Self::Work(WorkKind::Repair) => "Rebuild a bridge. Point at the far bank",
            Self::Work(WorkKind::Pontoon) => {
                "Span a river for as long as the engineers stay. Point at the far bank"
            }
        }
    }
}

/// A new attack advances if it wins, until the player says otherwise or it proves a garrison's.
pub fn attack_order(target: Hex, intensity: Intensity) -> Order {
    Order::Attack {
        target,
        intensity,
        advance: true,
    }
}

impl WorkKind {
    const ALL: [Self; 5] = [
        Self::Pontoon,
        Self::Demolish,
        Self::Repair,
        Self::Breach,
        Self::Clear,
    ];

    fn of(work: Work) -> Self {
        match work {
            Work::Breach(_) => Self::Breach,
            Work::Clear(_) => Self::Clear,
            Work::Demolish(_) => Self::Demolish,
            Work::Repair(_) => Self::Repair,
            Work::Pontoon(_) => Self::Pontoon,
        }
    }

    /// The work for an engineer in `from`. The target is the site itself, or the far bank.
    fn work_at(self, from: Hex, target: Hex) -> Option<Work> {
        match self {
            Self::Breach => Some(Work::Breach(target)),
            Self::Clear => Some(Work::Clear(target)),
            Self::Demolish => from.dir_to(target).map(Work::Demolish),
            Self::Repair => from.dir_to(target).map(Work::Repair),
            Self::Pontoon => from.dir_to(target).map(Work::Pontoon),
        }
    }
}
