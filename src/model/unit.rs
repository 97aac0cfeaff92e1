//! Units and off-map assets: what is printed on them, and the state they are in.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Attachment, Dirs, Hex, Look, Mode, Order, Points, Route, Side, Stance, Standing, Tables, UnitId,
};

const ORDINARY_QUALITY: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Kind {
    Infantry,
    Motorised,
    Armour,
    Recon,
    Engineer,
    AntiTank,
    Artillery,
    AntiAir,
    Hq,
    Air,
    Naval,
    Ground,
    Cavalry,
}

impl Kind {
    pub fn is_asset(self) -> bool {
        matches!(self, Self::Air | Self::Naval | Self::Ground)
    }

    pub fn has_zoc(self) -> bool {
        !self.is_asset() && !matches!(self, Self::Artillery | Self::AntiAir | Self::Hq)
    }

    pub fn can_fire(self) -> bool {
        matches!(self, Self::Artillery | Self::Air | Self::Naval)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Infantry => "infantry",
            Self::Motorised => "motorised infantry",
            Self::Armour => "armour",
            Self::Recon => "scouts",
            Self::Engineer => "engineers",
            Self::AntiTank => "anti-tank guns",
            Self::Artillery => "artillery",
            Self::AntiAir => "flak",
            Self::Hq => "headquarters",
            Self::Air => "aircraft",
            Self::Naval => "warships",
            Self::Ground => "raiders",
            Self::Cavalry => "cavalry",
        }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, enum_map::Enum,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Class {
    Foot,
    Wheeled,
    Tracked,
}

impl Class {
    pub fn is_vehicle(self) -> bool {
        self != Self::Foot
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Foot => "foot",
            Self::Wheeled => "wheeled",
            Self::Tracked => "tracked",
        }
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Supply {
    #[default]
    Supplied,
    Extended,
    Encircled,
    Isolated,
}

impl Supply {
    pub fn name(self) -> &'static str {
        match self {
            Self::Supplied => "supplied",
            Self::Extended => "extended",
            Self::Encircled => "encircled",
            Self::Isolated => "isolated",
        }
    }
}

/// A way onto the map other than over land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Landing {
    Sea,
    Air,
}

/// What never changes about a unit, except that an attachment changes its Hq.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Profile {
    /// The id in the scenario file.
    pub key: String,
    pub name: String,
    pub kind: Kind,
    pub class: Class,
    pub attack: Points,
    pub defence: Points,
    pub size: Points,
    pub movement: u16,
    pub range: u16,
    pub quality: u8,
    pub efficiency: u8,
    pub hq: Option<UnitId>,
    /// The parts that it splits into. They are in the roster from the start, so splitting makes no
    /// new ids.
    pub parts: Vec<UnitId>,
    /// The unit that this one is a part of.
    pub whole: Option<UnitId>,
    pub landing: Option<Landing>,
    /// The last turn for which airborne troops live on what they carry.
    pub supplied_until: u16,
    /// Where warships lie. Without a station they reach the whole map.
    pub station: Option<Hex>,
    #[serde(default)]
    pub look: Look,
    /// The name of a Reactive unit's corps or division.
    #[serde(default)]
    pub formation: Option<String>,
    /// Which of its side's [`zones`](super::SideInfo::zones) it may be deployed in.
    #[serde(default)]
    pub zone: Option<usize>,
}

impl Profile {
    /// A unit of this kind with the WEGO table's numbers, or infantry's if it has none.
    pub fn typical(kind: Kind, tables: &Tables) -> Self {
        let row = tables
            .kinds
            .get(&kind)
            .unwrap_or(&tables.kinds[&Kind::Infantry]);
        Self {
            key: String::new(),
            name: String::new(),
            kind,
            class: row.class,
            attack: Points::whole(row.attack),
            defence: Points::whole(row.defence),
            size: if kind.is_asset() {
                Points(0)
            } else {
                Points::ONE
            },
            movement: row.movement,
            range: row.range,
            quality: ORDINARY_QUALITY,
            efficiency: 100,
            hq: None,
            parts: Vec::new(),
            whole: None,
            landing: None,
            supplied_until: 0,
            station: None,
            look: Look::default(),
            formation: None,
            zone: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Whereabouts {
    At(Hex),
    Due {
        turn: u16,
        at: Hex,
    },
    /// An asset, ready for missions.
    OffMap,
    /// A whole that is split, or a part that is not.
    Folded,
    Eliminated,
    /// It stays away until an event calls it to this hex. An asset has no hex.
    OnCall(Option<Hex>),
    /// An asset that is ready from this turn on.
    AssetDue(u16),
    /// It has left by an exit.
    Exited,
    /// An event has taken it out of the battle.
    Withdrawn,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Unit {
    pub id: UnitId,
    pub profile: Arc<Profile>,
    pub whereabouts: Whereabouts,
    pub strength: u8,
    pub readiness: u8,
    pub supply: Supply,
    pub dug_in: bool,
    pub stance: Stance,
    pub order: Option<Order>,
    /// The hexsides where this engineer keeps up a pontoon.
    pub pontoons: Dirs,
    /// Reactive guns that are hitched up to move.
    pub limbered: bool,
    /// The last turn for which Reactive cavalry is blown after a charge.
    pub blown_until: Option<u16>,
    /// It takes no order to move or attack until it is released or attacked.
    #[serde(default)]
    pub fixed: bool,
    /// What was left of a march when it was halted, until the unit gets another order.
    #[serde(default)]
    pub halted_march: Option<Route>,
    /// The turns for which it has had no line of supply, where the tables count them.
    #[serde(default)]
    pub turns_cut_off: u16,
    /// In place of the profile's, for airborne troops that did not drop on the turn planned.
    #[serde(default)]
    pub supplied_until: Option<u16>,
    #[serde(default, skip_serializing_if = "Standing::is_empty")]
    pub standing: Standing,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attachment: Option<Attachment>,
}

impl Unit {
    pub fn fresh(id: UnitId, profile: Profile, whereabouts: Whereabouts) -> Self {
        Self {
            id,
            profile: Arc::new(profile),
            whereabouts,
            strength: 100,
            readiness: 100,
            supply: Supply::Supplied,
            dug_in: false,
            stance: Stance::Defend,
            order: None,
            pontoons: Dirs::default(),
            limbered: false,
            blown_until: None,
            fixed: false,
            halted_march: None,
            turns_cut_off: 0,
            supplied_until: None,
            standing: Standing::default(),
            attachment: None,
        }
    }

    pub fn side(&self) -> Side {
        self.id.side()
    }

    #[inline]
    pub fn kind(&self) -> Kind {
        self.profile.kind
    }

    pub fn name(&self) -> &str {
        &self.profile.name
    }

    /// Its name, with its id if that is different, for messages about order files.
    pub fn label(&self) -> String {
        let Profile { key, name, .. } = &*self.profile;
        if key == name {
            format!("\"{key}\"")
        } else {
            format!("{name} ({key})")
        }
    }

    #[inline]
    pub fn at(&self) -> Option<Hex> {
        match self.whereabouts {
            Whereabouts::At(hex) => Some(hex),
            _ => None,
        }
    }

    /// The hex from which its range is counted, if it has one.
    pub fn firing_point(&self) -> Option<Hex> {
        self.at().or(self.profile.station)
    }

    /// Whether it can be given orders.
    pub fn is_in_play(&self) -> bool {
        matches!(self.whereabouts, Whereabouts::At(_) | Whereabouts::OffMap)
    }

    /// The Hq at the head of its formation: itself, if it is one.
    pub fn formation(&self) -> Option<UnitId> {
        if self.kind() == Kind::Hq {
            Some(self.id)
        } else {
            self.profile.hq
        }
    }

    pub fn route(&self) -> Option<&Route> {
        match &self.order {
            Some(Order::Move(route)) => Some(route),
            _ => None,
        }
    }

    pub fn moves_in(&self, mode: Mode) -> bool {
        self.route().is_some_and(|route| route.mode == mode)
    }

    pub fn attack_target(&self) -> Option<Hex> {
        match self.order {
            Some(Order::Attack { target, .. }) => Some(target),
            _ => None,
        }
    }

    pub fn fire_target(&self) -> Option<Hex> {
        match self.order {
            Some(Order::Fire { target }) => Some(target),
            _ => None,
        }
    }

    /// Orders last a turn, except that an unfinished route carries on without its wait.
    pub fn begin_turn(&mut self) {
        match &mut self.order {
            Some(Order::Move(route)) => route.wait = 0,
            order => *order = None,
        }
    }
}
