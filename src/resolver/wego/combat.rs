//! Fighting one battle of any kind, and what becomes of its defenders.

use super::{retreat::ReservedRoom, turn::WegoTurn};
use crate::{
    model::{
        Battle, BattleKind, Cell, Change, Feature, Halt, Harm, Hex, Intensity, Mode, Odds,
        OddsBreakdown, Points, Push, Side, Stance, Step, Unit, UnitId, scaled,
    },
    resolver::{Event, dice::Purpose},
    rules::{Defender, OddsInput},
};

#[derive(Clone)]
pub struct Fight {
    pub kind: BattleKind,
    pub at: Hex,
    pub side: Side,
    pub intensity: Intensity,
    pub attackers: Vec<UnitId>,
    pub firers: Vec<UnitId>,
    pub defenders: Vec<UnitId>,
}

pub struct Outcome {
    pub kind: BattleKind,
    pub odds: Odds,
    /// The defenders that are still where they were.
    pub stayed: Vec<UnitId>,
}

enum Fate {
    Stays {
        loss: u16,
        why: Harm,
    },
    Leaves {
        loss: u16,
        to: Hex,
        withdraws: bool,
        into_zoc: bool,
    },
    Surrenders,
}

impl WegoTurn<'_, '_> {
    fn defensive_fire(&self, fight: &Fight) -> Vec<UnitId> {
        let promised = self
            .scratch
            .defensive_fire
            .get(&(fight.at, fight.side.enemy()))
            .into_iter()
            .flatten();
        promised
            .copied()
            .filter(|&id| self.unit(id).fire_target() == Some(fight.at))
            .collect()
    }

    pub fn is_marching(&self, id: UnitId) -> bool {
        self.status(id).marching || self.unit(id).moves_in(Mode::Road)
    }

    pub fn odds_breakdown(&self, fight: &Fight) -> OddsBreakdown<UnitId> {
        let units = |ids: &[UnitId]| ids.iter().map(|&id| self.unit(id)).collect();
        let defender = |&id: &UnitId| Defender {
            unit: self.unit(id),
            marching: self.is_marching(id),
            attacking: self.status(id).attacking,
        };
        let odds_input = OddsInput {
            ground: self.ground(),
            kind: fight.kind,
            at: fight.at,
            intensity: fight.intensity,
            attackers: units(&fight.attackers),
            firers: units(&fight.firers),
            stores: &self.situation().stores[fight.side],
            defenders: fight.defenders.iter().map(defender).collect(),
            defensive_fire: units(&self.defensive_fire(fight)),
        };
        odds_input.odds_breakdown()
    }

    pub fn open_fire(&mut self, id: UnitId) {
        self.expose(id);
        self.status_mut(id).fought_or_fired = true;
    }

    /// Rolls for a battle and records it. Returns the column and the roll.
    pub fn record_battle(
        &mut self,
        kind: BattleKind,
        at: Hex,
        attacker: Side,
        intensity: Intensity,
        breakdown: OddsBreakdown<UnitId>,
    ) -> (usize, u8) {
        let purpose = match kind {
            BattleKind::AntiAir => Purpose::Flak,
            BattleKind::Ambush => Purpose::Ambush,
            _ => Purpose::Battle,
        };
        let (odds, key) = (breakdown.odds(), self.key(purpose).at(at));
        let (column, roll) = (self.tables().combat.column(odds), self.roll(key));
        let odds_millionths = odds.millionths();
        self.emit(Event::Battle(Box::new(Battle {
            kind,
            at,
            attacker,
            intensity,
            breakdown,
            odds_millionths,
            column,
            roll,
            hides_enemy_figures: false,
        })));
        (column, roll)
    }

    /// Fights a battle, unless flak turns back all who were in it. Set-piece attackers and firers spend their orders.
    pub fn fight(&mut self, fight: &mut Fight) -> Option<Outcome> {
        self.fly_through_flak(&fight.firers, fight.at);
        fight.firers.retain(|&id| self.unit(id).order.is_some());
        if fight.attackers.is_empty() && fight.firers.is_empty() {
            return None;
        }
        self.fly_through_flak(&self.defensive_fire(fight), fight.at);
        for id in [&fight.attackers, &fight.firers, &self.defensive_fire(fight)]
            .into_iter()
            .flatten()
        {
            self.open_fire(*id);
        }
        self.look();
        if fight.kind.is_on_the_ground() {
            self.study(&[fight.attackers.as_slice(), &fight.defenders].concat());
        }

        let breakdown = self.odds_breakdown(fight);
        let odds = breakdown.odds();
        let kind = fight.kind.at_odds(odds, self.tables());
        let (column, roll) =
            self.record_battle(kind, fight.at, fight.side, fight.intensity, breakdown);
        if matches!(kind, BattleKind::SetPiece | BattleKind::Bombardment) {
            self.spend_orders(fight);
        }
        let (cell, factors) = (
            kind.read(self.tables().combat.cell(column, roll)),
            kind.loss_factors(fight.intensity, self.tables()),
        );
        self.tire(fight, odds, factors);
        let fates = self.decide_fates(fight, cell, factors);
        self.in_film_order(&fight.attackers)
            .into_iter()
            .for_each(|id| self.harm(id, scaled(cell.attacker, &factors), Harm::Attacking));
        let stayed = self.meet_fates(fates);
        if kind == BattleKind::Bombardment {
            self.leave_rubble(fight.at, scaled(cell.defender, &factors));
        }
        Some(Outcome { kind, odds, stayed })
    }

    fn spend_orders(&mut self, fight: &Fight) {
        if fight.attackers.is_empty() && !self.sees_enemy_at(fight.side, fight.at) {
            self.scratch
                .blind_fire
                .insert((fight.at, fight.side), fight.firers.clone());
        } else {
            fight
                .attackers
                .iter()
                .chain(&fight.firers)
                .for_each(|&id| self.change(id, Change::Ordered(None)));
        }
    }

    /// By contact number, so that the order of an enemy's losses does not show the order of its roster.
    fn in_film_order(&self, units: &[UnitId]) -> Vec<UnitId> {
        let mut units = units.to_vec();
        units.sort_by_key(|&id| self.contact_of(id).map(|(contact, _)| contact));
        units
    }

    fn tire(&mut self, fight: &Fight, odds: Odds, factors: [u16; 2]) {
        let fatigue = scaled(self.tables().upkeep.battle_fatigue, &factors);
        let counts_for_defenders = odds >= self.tables().combat.column_odds(0);
        for &id in fight
            .attackers
            .iter()
            .chain(fight.defenders.iter().filter(|_| counts_for_defenders))
        {
            let status = self.status_mut(id);
            (status.fatigue, status.fought_or_fired) =
                (status.fatigue.saturating_add(fatigue), true);
        }
    }

    fn decide_fates(
        &self,
        fight: &Fight,
        cell: Cell,
        [intensity, kind]: [u16; 2],
    ) -> Vec<(UnitId, Fate)> {
        let (losses, mut reserved_room) = (&self.tables().losses, ReservedRoom::default());
        let loss = |stance_factor| scaled(cell.defender, &[intensity, kind, stance_factor]);
        let threats: Vec<Hex> = fight
            .attackers
            .iter()
            .filter_map(|&id| self.unit(id).at())
            .collect();
        let mut defenders = fight.defenders.clone();
        self.strongest_first(&mut defenders, Unit::defence_power);
        let mut fates = Vec::new();
        for unit in defenders.into_iter().map(|id| self.unit(id)) {
            let in_zoc = |hex| self.in_enemy_zoc(unit.side(), hex);
            let mut ways = self.ways_out(unit, &reserved_room);
            // In a race, nobody retreats into the hex that it was for.
            ways.retain(|&hex| hex != fight.at);
            let way_out = self.best_way_out(unit, &ways, &threats, in_zoc);
            let leaves = |to, withdraws| Fate::Leaves {
                loss: loss(if withdraws { losses.withdrawing } else { 100 }),
                to,
                withdraws,
                into_zoc: in_zoc(to),
            };
            let fate = match (unit.stance, cell.push, way_out) {
                _ if fight.kind == BattleKind::Bombardment => Fate::Stays {
                    loss: loss(100),
                    why: Harm::Bombardment,
                },
                _ if self.is_afloat(unit) => Fate::Stays {
                    loss: loss(100),
                    why: Harm::Defending,
                },
                (Stance::Withdraw, _, Some(to)) => leaves(to, true),
                (_, Push::None, _) => Fate::Stays {
                    loss: loss(100),
                    why: Harm::Defending,
                },
                (Stance::Hold, Push::Retreat, _) => Fate::Stays {
                    loss: loss(losses.standing),
                    why: Harm::Holding,
                },
                (_, _, Some(to)) => leaves(to, false),
                (_, Push::Retreat, None) => Fate::Stays {
                    loss: loss(losses.standing),
                    why: Harm::Cornered,
                },
                (_, Push::Rout, None) => Fate::Surrenders,
            };
            if let Fate::Leaves { loss, to, .. } = fate
                && self.survives(unit.id, loss)
            {
                reserved_room.reserve(unit, to);
            }
            fates.push((unit.id, fate));
        }
        fates.sort_by_key(|&(id, _)| (self.contact_of(id).map(|(contact, _)| contact), id));
        fates
    }

    fn meet_fates(&mut self, fates: Vec<(UnitId, Fate)>) -> Vec<UnitId> {
        let mut stayed = Vec::new();
        for (id, fate) in fates {
            match fate {
                Fate::Surrenders => self.eliminate(id, Harm::Surrender),
                Fate::Stays { loss, why } => {
                    self.harm(id, loss, why);
                    stayed.extend(self.unit(id).at().map(|_| id));
                }
                Fate::Leaves {
                    loss,
                    to,
                    withdraws,
                    into_zoc,
                } => {
                    let (harm, halt, step) = if withdraws {
                        (Harm::Withdrawing, Halt::Withdrew, Step::Withdraw)
                    } else {
                        (Harm::Defending, Halt::Retreated, Step::Retreat)
                    };
                    self.harm(id, loss, harm);
                    self.halt(id, halt);
                    self.status_mut(id).marching = false;
                    self.step(id, to, step);
                    if into_zoc {
                        self.harm(
                            id,
                            self.tables().losses.retreat_into_zoc,
                            Harm::RetreatIntoZoc,
                        );
                    }
                }
            }
        }
        stayed
    }

    fn leave_rubble(&mut self, at: Hex, loss: u16) {
        let feature = Feature::Rubble(at);
        if loss >= self.tables().losses.rubble_from
            && self.setup().map.terrain[at].is_built_up()
            && !self.ground().has(feature)
        {
            self.emit(Event::Feature {
                feature,
                stands: true,
            });
        }
    }

    /// Moves attackers into a hex that the enemy has left, strongest first, and returns those that found room.
    pub fn advance(&mut self, attackers: &[UnitId], to: Hex) -> Vec<UnitId> {
        let mut entering = attackers.to_vec();
        self.strongest_first(&mut entering, Unit::attack_power);
        let mut reserved = Points(0);
        entering.retain(|&id| {
            let unit = self.unit(id);
            let enters = unit
                .at()
                .is_some_and(|from| self.ground().can_step(unit.profile.class, from, to))
                && self.has_room(unit, to, reserved);
            reserved.0 += if enters { unit.profile.size.0 } else { 0 };
            enters
        });
        self.in_film_order(&entering)
            .into_iter()
            .for_each(|id| self.step(id, to, Step::Advance));
        entering
    }
}
