//! What can happen to one unit. The truth and its owner's view apply the same changes, so they
//! cannot drift apart.

use serde::{Deserialize, Serialize};

use super::{
    Declined, Dirs, Duty, Hex, Intent, Mode, Order, Route, Stance, Standing, Supply, Unit, UnitId,
    Whereabouts, Work,
};

/// Why a unit changed its hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Order,
    PullBack,
    Retreat,
    Withdraw,
    Advance,
}

/// Why an order ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Halt {
    Contact,
    Caution,
    PulledBack,
    Retreated,
    Withdrew,
    Eliminated,
    Blocked,
    Mines,
    Ambushed,
    Column,
    Fought,
    Engaged,
    NoEnemy,
    Friends,
    Pinned,
    Intercepted,
    NoRoom,
    Combined,
    /// A unit that was to refit had no rest, or no supply.
    Disturbed,
    NoReplacements,
}

/// What freed a fixed unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Release {
    Orders,
    Attacked,
}

/// What cost a unit strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Harm {
    Attacking,
    Defending,
    Holding,
    Cornered,
    Withdrawing,
    Surrender,
    RetreatIntoZoc,
    Bombardment,
    Flak,
    Mines,
    Isolation,
    Drop,
    /// It has been cut off for too long, and surrenders.
    Starvation,
}

/// The slices that each cause takes from a unit's move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Delay {
    pub slow_hq: u16,
    pub out_of_command: u16,
    pub pinned: u16,
    pub wait: u16,
}

impl Delay {
    /// The part that the player did not ask for.
    pub fn imposed(self) -> u16 {
        self.slow_hq + self.out_of_command + self.pinned
    }

    pub fn slices(self) -> u16 {
        self.imposed().max(self.wait)
    }
}

/// The state in which a unit appears after splitting or combining.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Muster {
    pub at: Hex,
    pub strength: u8,
    pub readiness: u8,
    pub supply: Supply,
    pub dug_in: bool,
    pub stance: Stance,
    pub pontoons: Dirs,
    #[serde(default)]
    pub turns_cut_off: u16,
    #[serde(default)]
    pub supplied_until: Option<u16>,
    #[serde(default)]
    pub duty: Option<Duty>,
    /// The Hq that it serves under, if that is not its own.
    #[serde(default)]
    pub attached_to: Option<UnitId>,
}

/// Results are absolute, with their reasons beside them: applying a change consults no rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Change {
    Ordered(Option<Order>),
    Stance(Stance),
    Folded,
    Formed(Muster),
    OutOfFuel,
    Delayed(Delay),
    Moved {
        from: Hex,
        to: Hex,
        why: Step,
    },
    HeldUp {
        at: Hex,
        towards: Hex,
    },
    Halted {
        at: Option<Hex>,
        why: Halt,
    },
    Pinned,
    Aborted {
        over: Hex,
    },
    Hit {
        strength: u8,
        lost: u8,
        why: Harm,
    },
    Eliminated {
        at: Option<Hex>,
        why: Harm,
    },
    DugIn,
    Worked {
        work: Work,
        roll: u8,
        needed: u8,
    },
    Pontoons(Dirs),
    Readiness {
        readiness: u8,
        battles: u16,
        marching: u16,
        rest: u16,
    },
    Supply(Supply),
    Arrived {
        at: Hex,
        due_at: Hex,
    },
    Dropped {
        at: Hex,
        due_at: Hex,
        readiness: u8,
        /// The last turn of its own supply, if that is not the one in its profile.
        #[serde(default)]
        supplied_until: Option<u16>,
    },
    ArrivalPutOff {
        at: Hex,
    },
    Limbered(bool),
    Blown(Option<u16>),
    /// An event has called it, for this turn.
    Called {
        turn: u16,
    },
    /// An asset is ready for missions.
    Available,
    Released(Release),
    Exited {
        at: Hex,
    },
    /// `at` is where it stood, if it was on the map.
    Withdrawn {
        at: Option<Hex>,
    },
    /// Its march is about to be halted, and can be resumed.
    MarchKept(Route),
    /// Shelling has wrecked its trenches.
    TrenchesLost,
    /// Its count of turns without a line of supply.
    CutOff(u16),
    Replaced {
        strength: u8,
        gained: u8,
    },
    /// With `None` an Hq follows its superior's intent.
    Intent(Option<Intent>),
    Duty(Option<Duty>),
    Declined(Declined),
    /// It serves under this Hq from now on, which may be its own again.
    Attached {
        to: UnitId,
    },
}

impl Unit {
    pub fn apply(&mut self, change: &Change) {
        match *change {
            Change::Ordered(ref order) => {
                self.order.clone_from(order);
                self.halted_march = None;
            }
            Change::Stance(stance) => self.stance = stance,
            Change::Folded => self.fold(),
            Change::Formed(muster) => self.form(muster),
            Change::OutOfFuel => {
                if let Some(Order::Move(route)) = &mut self.order {
                    route.mode = Mode::Normal;
                }
            }
            Change::Moved { to, .. } => self.step_to(to),
            Change::Halted { .. } | Change::Aborted { .. } | Change::Worked { .. } => {
                self.order = None;
            }
            Change::Hit { strength, .. } => self.strength = strength,
            Change::Eliminated { .. } => self.eliminate(),
            Change::DugIn => {
                self.dug_in = true;
                self.order = None;
            }
            Change::Pontoons(pontoons) => self.pontoons = pontoons,
            Change::Readiness { readiness, .. } => self.readiness = readiness,
            Change::Limbered(limbered) => self.limbered = limbered,
            Change::Blown(until) => self.blown_until = until,
            Change::Supply(supply) => self.supply = supply,
            Change::Arrived { at, .. } => self.enter(at),
            Change::Dropped {
                at,
                readiness,
                supplied_until,
                ..
            } => {
                self.enter(at);
                self.readiness = readiness;
                self.supplied_until = supplied_until;
            }
            Change::Called { turn } => self.call(turn),
            Change::Available => self.whereabouts = Whereabouts::OffMap,
            Change::Released(_) => self.fixed = false,
            Change::Exited { .. } => self.leave(Whereabouts::Exited),
            Change::Withdrawn { .. } => self.leave(Whereabouts::Withdrawn),
            Change::MarchKept(ref route) => self.halted_march = Some(route.clone()),
            Change::TrenchesLost => self.dug_in = false,
            Change::CutOff(turns) => self.turns_cut_off = turns,
            Change::Replaced { strength, .. } => {
                self.strength = strength;
                self.order = None;
            }
            Change::Intent(ref intent) => self.standing.intent.clone_from(intent),
            Change::Duty(duty) => self.standing.duty = duty,
            Change::Declined(declined) => self.standing.declined = Some(declined),
            Change::Attached { to } => self.put_under(Some(to)),
            Change::Delayed(_)
            | Change::HeldUp { .. }
            | Change::Pinned
            | Change::ArrivalPutOff { .. } => {}
        }
    }

    fn fold(&mut self) {
        self.whereabouts = Whereabouts::Folded;
        self.order = None;
        self.halted_march = None;
        self.pontoons = Dirs::default();
        self.standing = Standing::default();
    }

    fn call(&mut self, turn: u16) {
        self.whereabouts = match self.whereabouts {
            Whereabouts::OnCall(Some(at)) | Whereabouts::Due { at, .. } => {
                Whereabouts::Due { turn, at }
            }
            Whereabouts::OnCall(None) | Whereabouts::AssetDue(_) => Whereabouts::AssetDue(turn),
            present => present,
        };
    }

    fn leave(&mut self, whereabouts: Whereabouts) {
        self.whereabouts = whereabouts;
        self.order = None;
        self.halted_march = None;
        self.dug_in = false;
    }

    fn form(&mut self, muster: Muster) {
        self.whereabouts = Whereabouts::At(muster.at);
        self.strength = muster.strength;
        self.readiness = muster.readiness;
        self.supply = muster.supply;
        self.dug_in = muster.dug_in;
        self.stance = muster.stance;
        self.pontoons = muster.pontoons;
        self.turns_cut_off = muster.turns_cut_off;
        self.supplied_until = muster.supplied_until;
        self.standing.duty = muster.duty;
        self.put_under(muster.attached_to.or(self.own_hq()));
    }

    fn eliminate(&mut self) {
        self.whereabouts = Whereabouts::Eliminated;
        self.strength = 0;
        self.dug_in = false;
    }

    fn enter(&mut self, hex: Hex) {
        self.whereabouts = Whereabouts::At(hex);
        self.dug_in = false;
        self.standing.declined = None;
    }

    fn step_to(&mut self, to: Hex) {
        self.enter(to);
        if let Some(Order::Move(route)) = &mut self.order
            && route.path.first() == Some(&to)
        {
            route.path.remove(0);
            if route.path.is_empty() {
                self.order = route.exit.then_some(Order::Exit);
            }
        }
    }
}
