//! Why a Reactive decision is not legal.

use crate::{english, model::Hex};

/// Its text is a whole sentence. Units are named by their labels.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReactiveObjection {
    #[error("it names a unit that does not belong to the side whose go it is")]
    NotOurs,
    #[error("{unit} {why}")]
    Unit { unit: String, why: UnitObjection },
    #[error("only a side whose activations are limited, in Pass mode, may pass")]
    MayNotPass,
    #[error("a side cannot pass twice running")]
    SecondPass,
    #[error("a side cannot pass once its opponent is done")]
    PassAfterDone,
    #[error("an attack is still owed by {}", english::list(.0.clone()))]
    AttackOwed(Vec<String>),
    #[error("a fight is due first, for {}", english::list(.0.clone()))]
    FightDue(Vec<String>),
    #[error("there is no enemy at {0}")]
    NoEnemy(Hex),
    #[error("a charge must go in at once")]
    ChargeCannotWait,
    #[error("{0} is marked Building already")]
    AlreadyBuilding(Hex),
    #[error("nobody else can still come up beside {0}, so it cannot be built on")]
    NobodyToBuildWith(Hex),
    #[error("there is no combat at night")]
    Night,
    #[error("an attack needs a target")]
    NoTarget,
    #[error("an attack needs an attacker")]
    NoAttacker,
    #[error("a bombardment has one target")]
    SeveralTargets,
    #[error("each battery that bombards takes an activation, and the side has {0} left")]
    TooManyBatteries(u16),
    #[error("the odds reach only {0}")]
    ColumnTooHigh(String),
    #[error("{unit} is stacked with {attacker}, and must attack with it")]
    StackDivided { unit: String, attacker: String },
    #[error("the fight must take in {0} too, since nobody else will attack it")]
    TargetLeftOut(Hex),
    #[error("a charge needs a target in clear terrain")]
    ChargeIntoCover,
    #[error("no losses, retreat or advance are being asked for")]
    NothingAsked,
    #[error(
        "losses of {at_least} or more are asked for, with no unit to spare, from {}",
        english::list(among.clone())
    )]
    LossesAsked { at_least: u32, among: Vec<String> },
    #[error("a retreat is asked for: {}", .0.join("; "))]
    RetreatAsked(Vec<String>),
    #[error("an advance is asked for: {}", .0.join("; "))]
    AdvanceAsked(Vec<String>),
    #[error("cavalry that wins a charge must advance")]
    MustAdvance,
}

/// Its text is a phrase that follows the unit's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnitObjection {
    #[error("has been eliminated")]
    Eliminated,
    #[error("is not due yet")]
    NotDue,
    #[error("is on call, and has not been called")]
    OnCall,
    #[error("has left the map")]
    Exited,
    #[error("has been withdrawn")]
    Withdrawn,
    #[error("is fixed, and cannot move or attack until it is released or attacked")]
    Fixed,
    #[error("belongs to a shaken formation, and cannot attack")]
    Shaken,
    #[error("is in contact, and can move only to disengage")]
    MustDisengage,
    #[error("cannot leave the map from {0}: its side has no exit there")]
    NoExit(Hex),
    #[error("is not on the map")]
    NotOnMap,
    #[error("has acted this turn")]
    HasActed,
    #[error("has attacked this turn")]
    HasAttacked,
    #[error("is in an enemy zone of control, and cannot move")]
    LockedInZoc,
    #[error("cannot move: its side has no activation left")]
    NoActivation,
    #[error("is not artillery, and has no limber")]
    NoLimber,
    #[error("is limbered already")]
    AlreadyLimbered,
    #[error("is deployed, and must limber to move")]
    MustLimber,
    #[error("cannot move to {to}: {why}")]
    CannotMove { to: Hex, why: StepFault },
    #[error("must stop at {0}, in an enemy zone of control")]
    MustStop(Hex),
    #[error("must enter the map at {0}")]
    WrongEntry(Hex),
    #[error("needs a path that begins with its hex of entry")]
    NoEntry,
    #[error("has {allowance} MP, and that move takes {cost}")]
    TooFar { allowance: u16, cost: u32 },
    #[error("must change its hex, or limber or unlimber")]
    NoChange,
    #[error("cannot stop at {0}: it is full")]
    Full(Hex),
    #[error("cannot charge: only cavalry can")]
    NotCavalry,
    #[error("cannot charge: its horses are blown")]
    Blown,
    #[error("cannot charge: its last two hexes must be clear")]
    NoRunUp,
    #[error("cannot charge: it must end next to an enemy in clear terrain")]
    NobodyToCharge,
    #[error("is not artillery")]
    NotArtillery,
    #[error("is limbered, and cannot fire")]
    Limbered,
    #[error("is in an enemy zone of control, and fights like infantry")]
    GunsInContact,
    #[error("has a range of {range}, which falls short of {target}")]
    OutOfRange { range: u16, target: Hex },
    #[error("cannot see {0}")]
    NoLineOfSight(Hex),
    #[error("does not touch {0}, and every attacker must touch every target")]
    NotTouching(Hex),
    #[error("has just moved into contact, and must fight")]
    MustFight,
    #[error("has just moved into contact, and must fight, or the fight must be declared Building")]
    MustFightOrBuild,
    #[error("has just moved into contact, and does not touch {0}")]
    ArrivedElsewhere(Hex),
}

/// What keeps a unit from the next hex of its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StepFault {
    #[error("it is off the map")]
    OffMap,
    #[error("it does not touch {0}")]
    NotAdjacent(Hex),
    #[error("water, a river or closed terrain is in the way")]
    Water,
    #[error("the enemy is there")]
    Enemy,
    #[error("nobody enters an enemy zone of control at night")]
    ZocAtNight,
    #[error("a shaken formation does not move into contact")]
    ZocWhileShaken,
    #[error("a fixed unit does not move into contact")]
    ZocWhileFixed,
}
