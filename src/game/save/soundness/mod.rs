//! Whether a loaded game holds together. The checksum catches accidents; this catches a file that was edited with
//! care, so that no id, hex or number in it can lead outside the game.

use std::collections::BTreeSet;

use crate::{
    game::{Game, TurnRecord},
    knowledge::{Contact, News, Party, Report},
    model::{
        Battle, Change, Decision, Dice, Feature, Hex, Line, Mission, Order, Plan, Points,
        Scoreboard, Setup, Side, Stores, Unit, UnitId, Whereabouts, Work,
        reactive::{Aftermath, Attack, ReactiveDecision, ReactiveEvent, ReactiveTurn},
    },
    resolver::{Event, GameState},
    rules::require,
    scenario::{LARGEST_SIDE, MOST_HOURS, MOST_MP, MOST_POINTS, tables_are_sound},
};

/// More points than the largest battle could score.
const MOST_SCORE: u64 = 1 << 48;

struct Bounds<'a> {
    setup: &'a Setup,
    opening: &'a GameState,
}

/// The part of a save that does not hold together.
#[derive(Debug, thiserror::Error)]
#[error("{0} does not fit the rest of the game")]
pub(super) struct Unsound(&'static str);

impl Game {
    fn bounds(&self) -> Bounds<'_> {
        Bounds {
            setup: self.setup(),
            opening: &self.opening.state,
        }
    }

    /// Checks everything but the turns of the history, of which there are to be `turns_recorded`.
    pub(super) fn check_soundness(&self, turns_recorded: usize) -> Result<(), Unsound> {
        let bounds = self.bounds();
        require(bounds.setup(), Unsound("the map or a table"))?;
        require(
            bounds.state(&self.opening.state),
            Unsound("the opening position"),
        )?;
        require(
            bounds.state(&self.position.state),
            Unsound("the present position"),
        )?;
        let is_unrecorded = !self.alternates() && !self.is_over();
        let turn = usize::from(self.position.situation().turn);
        require(
            turn == turns_recorded + usize::from(is_unrecorded),
            Unsound("the number of turns"),
        )?;
        require(
            Side::BOTH
                .into_iter()
                .all(|side| bounds.plan(side, &self.slots[side].plan)),
            Unsound("a plan"),
        )?;
        require(
            self.is_over() || !self.awaiting().is_empty(),
            Unsound("the record of who has committed"),
        )
    }

    pub(super) fn check_turn(&self, turn: u16, record: &TurnRecord) -> Result<(), Unsound> {
        let bounds = self.bounds();
        require(record.turn == turn, Unsound("a turn's number"))?;
        if let Some(start) = &record.start {
            let is_under_way = start.situation.turn == turn && start.situation.verdict.is_none();
            require(
                is_under_way && bounds.state(start),
                Unsound("an earlier position"),
            )?;
        }
        for (side, decision) in &record.decisions {
            require(bounds.decision(*side, decision), Unsound("a decision"))?;
        }
        require(
            record
                .event_log
                .events
                .iter()
                .all(|(_, event)| bounds.event(event)),
            Unsound("an event"),
        )?;
        for side in Side::BOTH {
            let film = &record.event_log.films[side];
            require(
                film.is_sorted_by_key(|(stamp, _)| stamp.slice()),
                Unsound("the order of a film"),
            )?;
            require(
                film.iter().all(|(_, report)| bounds.report(side, report)),
                Unsound("a report"),
            )?;
        }
        Ok(())
    }
}

impl Bounds<'_> {
    fn hex(&self, hex: &Hex) -> bool {
        self.setup.map.contains(*hex)
    }

    fn id(&self, id: &UnitId) -> bool {
        id.index() < self.opening.rosters[id.side()].len()
    }

    fn own(&self, side: Side, id: &UnitId) -> bool {
        id.side() == side && self.id(id)
    }

    fn setup(&self) -> bool {
        let Setup {
            map,
            calendar,
            sides,
            objectives,
            ..
        } = self.setup;
        let is_known = |hex| {
            self.setup.rules.reactive().map_or(
                self.setup.tables.terrain.get(&map.terrain[hex]).is_some(),
                |rules| rules.tables.terrain.get(&map.terrain[hex]).is_some(),
            )
        };
        let spots = map
            .places
            .iter()
            .map(|place| &place.at)
            .chain(objectives.iter().map(|objective| &objective.at))
            .chain(sides.0.iter().flat_map(|side| &side.sources));
        [map.terrain.width(), map.terrain.height()]
            .iter()
            .all(|side| (1..=LARGEST_SIDE as i32).contains(side))
            && map.is_whole()
            && map.terrain.hexes().all(is_known)
            && tables_are_sound(self.setup)
            && !(self.setup.fog && self.setup.rules.has_open_information())
            && { spots }
                .chain(self.setup.prompts.iter().flat_map(|prompt| &prompt.at))
                .all(|hex| self.hex(hex))
            && (1..=MOST_MP).contains(&calendar.slices)
            && calendar.turns < u16::MAX - 1
            && calendar.turn_hours <= MOST_HOURS
            && self.setup.stacking <= Points::whole(MOST_POINTS)
            && !matches!(self.setup.dice, Dice::Fixed(0 | 7..))
    }

    fn state(&self, GameState { rosters, situation }: &GameState) -> bool {
        let held = |side: Side| {
            rosters[side]
                .iter()
                .filter_map(Unit::at)
                .collect::<BTreeSet<Hex>>()
        };
        let side_holds = |side: Side| {
            let (roster, intel) = (&rosters[side], &situation.intel[side]);
            let has_a_top = |unit: &Unit| {
                std::iter::successors(unit.profile.hq, |hq| roster[hq.index()].profile.hq)
                    .nth(roster.len())
                    .is_none()
            };
            roster.len() == self.opening.rosters[side].len()
                && roster
                    .iter()
                    .enumerate()
                    .all(|(index, unit)| unit.id == UnitId::new(side, index) && self.unit(unit))
                && roster.iter().all(has_a_top)
                && self.stores(side, &situation.stores[side])
                && intel.contact_of.keys().all(|id| self.own(side.enemy(), id))
                && intel.contacts_made < u32::MAX / 2
                && intel.witnessed.0 < MOST_SCORE
                && intel
                    .knowledge
                    .contacts
                    .iter()
                    .all(|(id, contact)| id.0 <= intel.contacts_made && self.contact(contact))
                && intel
                    .knowledge
                    .features
                    .iter()
                    .chain(&situation.features)
                    .all(|feature| self.feature(feature))
                && intel
                    .knowledge
                    .missions
                    .iter()
                    .chain(&situation.missions)
                    .all(|mission| self.mission(mission))
                && self.scoreboard(&intel.knowledge.scoreboard)
        };
        Side::BOTH.into_iter().all(side_holds)
            && held(Side::First).is_disjoint(&held(Side::Second))
            && (1..=self.setup.calendar.turns).contains(&situation.turn)
            && self.scoreboard(&situation.scoreboard)
            && situation
                .verdict
                .iter()
                .all(|verdict| self.scoreboard(&verdict.scoreboard))
            && self.round(&situation.round)
    }

    fn unit(&self, unit: &Unit) -> bool {
        let profile = &unit.profile;
        let place = match &unit.whereabouts {
            Whereabouts::At(at) | Whereabouts::Due { at, .. } => self.hex(at),
            Whereabouts::OffMap | Whereabouts::Folded | Whereabouts::Eliminated => true,
        };
        place
            && profile.station.iter().all(|hex| self.hex(hex))
            && unit.order.iter().all(|order| self.order(order))
            && unit
                .at()
                .is_none_or(|at| unit.pontoons.iter().all(|dir| self.hex(&at.step(dir))))
            && !matches!((unit.at(), &unit.order), (Some(at), Some(Order::Work(Work::Pontoon(dir)))) if !self.hex(&at.step(*dir)))
            && profile
                .hq
                .iter()
                .chain(&profile.parts)
                .chain(&profile.whole)
                .all(|id| self.own(unit.side(), id))
            && [profile.attack, profile.defence, profile.size]
                .iter()
                .all(|&points| points <= Points::whole(MOST_POINTS))
            && profile.movement <= MOST_MP
            && profile.range <= MOST_POINTS
            && (1..=5).contains(&profile.quality)
            && unit.strength.max(unit.readiness) <= 100
    }

    fn order(&self, order: &Order) -> bool {
        match order {
            Order::Move(route) => route.path.iter().all(|hex| self.hex(hex)),
            Order::Attack { target, .. }
            | Order::Fire { target }
            | Order::Mission { target, .. } => self.hex(target),
            Order::Work(Work::Breach(site) | Work::Clear(site)) => self.hex(site),
            Order::DigIn | Order::Work(Work::Demolish(_) | Work::Repair(_) | Work::Pontoon(_)) => {
                true
            }
        }
    }

    fn plan(&self, side: Side, plan: &Plan) -> bool {
        let ids = [&plan.split, &plan.combine, &plan.fuel, &plan.ammunition]
            .into_iter()
            .flatten();
        ids.chain(plan.orders.keys())
            .chain(plan.stances.keys())
            .all(|id| self.own(side, id))
            && plan.orders.values().all(|order| self.order(order))
    }

    fn decision(&self, side: Side, decision: &Decision) -> bool {
        match decision {
            Decision::Plan(plan) => self.plan(side, plan),
            Decision::Go(go) => self.go(go),
        }
    }

    fn go(&self, go: &ReactiveDecision) -> bool {
        match go {
            ReactiveDecision::Move(order) => self.id(&order.unit),
            ReactiveDecision::Attack(attack) => self.attack(attack),
            ReactiveDecision::Lose(ids) => ids.iter().all(|id| self.id(id)),
            ReactiveDecision::Build(_)
            | ReactiveDecision::Pass
            | ReactiveDecision::Done
            | ReactiveDecision::Retreat { .. }
            | ReactiveDecision::Advance { .. }
            | ReactiveDecision::Stay => true,
        }
    }

    fn attack(&self, attack: &Attack) -> bool {
        attack
            .attackers
            .iter()
            .chain(&attack.guns)
            .all(|id| self.id(id))
            && attack.targets.iter().all(|hex| self.hex(hex))
    }

    fn stores(&self, side: Side, stores: &Stores) -> bool {
        stores
            .fuel
            .issued
            .iter()
            .chain(&stores.ammunition.issued)
            .all(|id| self.own(side, id))
    }

    fn scoreboard(&self, scoreboard: &Scoreboard) -> bool {
        scoreboard.holders.len() == self.setup.objectives.len()
            && scoreboard
                .destroyed
                .0
                .iter()
                .all(|score| score.0 < MOST_SCORE)
    }

    fn feature(&self, feature: &Feature) -> bool {
        feature.hexes().iter().any(|hex| self.hex(hex))
    }

    fn mission(&self, mission: &Mission) -> bool {
        self.hex(&mission.at) && mission.asset.iter().all(|id| self.own(mission.side, id))
    }

    fn contact(&self, contact: &Contact) -> bool {
        let printed = contact
            .dossier
            .iter()
            .flat_map(|dossier| [dossier.attack, dossier.defence]);
        self.hex(&contact.at)
            && printed
                .chain(contact.identity.map(|identity| identity.size))
                .all(|points| points <= Points::whole(MOST_POINTS))
    }

    fn round(&self, round: &ReactiveTurn) -> bool {
        let ids = [&round.moved, &round.attacked, &round.defended, &round.owing]
            .into_iter()
            .flatten();
        ids.chain(round.arrival.as_ref().map(|arrival| &arrival.unit))
            .all(|id| self.id(id))
            && round
                .building
                .iter()
                .chain(&round.struck)
                .all(|(_, hex)| self.hex(hex))
            && round.goes.0.iter().all(|&goes| goes < u32::MAX / 2)
            && round.activations.0.iter().all(|&used| used < u16::MAX / 2)
            && round
                .aftermath
                .iter()
                .all(|aftermath| self.aftermath(aftermath))
    }

    fn aftermath(
        &self,
        Aftermath {
            toll,
            retreating,
            chain,
            winners,
            ground,
            charger,
        }: &Aftermath,
    ) -> bool {
        let ids = toll
            .iter()
            .flat_map(|(among, _)| among)
            .chain(retreating)
            .chain(winners)
            .chain(charger);
        ids.chain(chain.iter().map(|(id, _)| id))
            .all(|id| self.id(id))
            && chain
                .iter()
                .map(|(_, hex)| hex)
                .chain(ground)
                .all(|hex| self.hex(hex))
    }

    fn change(&self, id: &UnitId, change: &Change) -> bool {
        self.id(id)
            && match change {
                Change::Ordered(order) => order.iter().all(|order| self.order(order)),
                Change::Formed(muster) => self.hex(&muster.at),
                Change::Moved { to: at, .. }
                | Change::Arrived { at, .. }
                | Change::Dropped { at, .. } => self.hex(at),
                Change::Delayed(delay) => {
                    delay.slow_hq.max(delay.out_of_command).max(delay.pinned) <= MOST_MP
                }
                Change::Stance(_)
                | Change::Folded
                | Change::OutOfFuel
                | Change::HeldUp { .. }
                | Change::Halted { .. }
                | Change::Pinned
                | Change::Aborted { .. }
                | Change::Hit { .. }
                | Change::Eliminated { .. }
                | Change::DugIn
                | Change::Worked { .. }
                | Change::Pontoons(_)
                | Change::Readiness { .. }
                | Change::Supply(_)
                | Change::ArrivalPutOff { .. }
                | Change::Limbered(_)
                | Change::Blown(_) => true,
            }
    }

    fn battle<Who>(&self, battle: &Battle<Who>, is_someone: impl Fn(&Who) -> bool) -> bool {
        let (better, worse) = battle.breakdown.quality;
        battle.column < self.setup.tables.combat.columns.len()
            && (1..=6).contains(&battle.roll)
            && worse > 0
            && better < MOST_SCORE
            && battle.breakdown.lines().all(|line| {
                is_someone(&line.who)
                    && line.modifiers.len() <= Line::<Who>::MOST_MODIFIERS as usize
            })
    }

    fn reactive_event(&self, reactive_event: &ReactiveEvent) -> bool {
        let Some(rules) = self.setup.rules.reactive() else {
            return false;
        };
        match reactive_event {
            ReactiveEvent::Activated(id)
            | ReactiveEvent::Owes(id)
            | ReactiveEvent::Released(id) => self.id(id),
            ReactiveEvent::Closed(arrival) => self.id(&arrival.unit),
            ReactiveEvent::Built { at, .. } => self.hex(at),
            ReactiveEvent::Aftermath(aftermath) => {
                aftermath.iter().all(|aftermath| self.aftermath(aftermath))
            }
            ReactiveEvent::Fought(combat) => {
                let mut shares = combat
                    .strengths
                    .attack
                    .iter()
                    .chain(&combat.strengths.defence);
                self.attack(&combat.attack)
                    && combat.column < rules.tables.columns.len()
                    && (1..=6).contains(&combat.roll)
                    && shares.all(|share| {
                        self.id(&share.unit)
                            && share.printed <= MOST_POINTS.into()
                            && share.adjustments.len() <= 4
                    })
            }
            ReactiveEvent::Initiative { .. }
            | ReactiveEvent::GoBegan(_)
            | ReactiveEvent::GoLost { .. }
            | ReactiveEvent::Passed(_)
            | ReactiveEvent::Done(_)
            | ReactiveEvent::Lapsed { .. } => true,
        }
    }

    fn event(&self, event: &Event) -> bool {
        match event {
            Event::Unit(id, change) => self.change(id, change),
            Event::Battle(battle) => self.battle(battle, |id| self.id(id)),
            Event::Fired { firers, .. } => firers.iter().all(|id| self.id(id)),
            Event::Feature { feature, .. } => self.feature(feature),
            Event::Mission(mission) => self.mission(mission),
            Event::Stores(side, stores) => self.stores(*side, stores),
            Event::Objective { index, .. } => *index < self.setup.objectives.len(),
            Event::Reactive(reactive_event) => self.reactive_event(reactive_event),
            Event::TurnBegan(turn) => *turn <= self.setup.calendar.turns,
            Event::GameOver(verdict) => self.scoreboard(&verdict.scoreboard),
        }
    }

    /// Under the WEGO rules a side's film names only its own units.
    fn report(&self, side: Side, report: &Report) -> bool {
        let is_known = |id: &UnitId| {
            self.id(id) && (id.side() == side || self.setup.rules.has_open_information())
        };
        match report {
            Report::Unit(id, change) => is_known(id) && self.change(id, change),
            Report::Contact(_, contact, news) => {
                self.contact(contact)
                    && !matches!(news, News::Moved { from, .. } if !self.hex(from))
            }
            Report::Battle(battle) => self.battle(
                battle,
                |who| !matches!(who, Party::Unit(id) if !is_known(id)),
            ),
            Report::Fired { firers, .. } => firers.iter().all(is_known),
            Report::Feature { feature, .. } => self.feature(feature),
            Report::Mission(mission) => self.mission(mission) && mission.asset.iter().all(is_known),
            Report::Stores(stores) => self.stores(side, stores),
            Report::Objective { index, .. } => *index < self.setup.objectives.len(),
            Report::Destroyed(scores) => scores.0.iter().all(|score| score.0 < MOST_SCORE),
            Report::Reactive(reactive_event) => self.reactive_event(reactive_event),
            Report::TurnBegan(turn) => *turn <= self.setup.calendar.turns,
            Report::GameOver(verdict) => self.scoreboard(&verdict.scoreboard),
        }
    }
}
