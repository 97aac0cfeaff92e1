//! A scheme's Reactive go: fights that are due, attacks worth gathering for, fire, and marches.

use std::collections::{BTreeMap, BTreeSet};

use super::{Scheme, field::Field, stations::Station, tasks::Aim};
use crate::{
    model::{
        Hex, Kind, Unit,
        reactive::{Attack, Move, ReactiveDecision},
    },
    rules::reactive::{Ask, Board, Question},
};

/// The least odds for an attack of its own choosing: as a rule, and on the last turn.
const GOOD_ODDS: f64 = 2.0;
const LAST_ODDS: f64 = 1.0;
/// At these odds, against an enemy who cannot retreat, it waits for no more helpers.
const AMPLE_ODDS: f64 = 3.0;
/// The turns of march that a wary unit gives up to end its move a hex further from the enemy.
const WARINESS: f64 = 0.4;
const WARY_WITHIN: u32 = 3;
/// An enemy within this many hexes of a garrison's objective is attacked, if the odds are good.
const THREAT_RANGE: u32 = 3;

/// It advances onto objectives, and if it hunts after guns, but never off an objective.
pub fn answer(
    field: &Field,
    board: &Board,
    question: Question,
    scheme: Scheme,
) -> ReactiveDecision {
    if let Ask::Advance { options, .. } = &question.ask {
        for &(unit, to) in options {
            let from = board.unit(unit).at();
            let is_garrison = from.is_some_and(|at| field.is_objective(at));
            let is_hunting =
                scheme == Scheme::Hunt && board.touching(to).any(|it| field.has_prey_at(it));
            if !is_garrison && (field.is_objective(to) || is_hunting) {
                return ReactiveDecision::Advance { unit, to };
            }
        }
    }
    question.suggestion
}

pub fn go(field: &Field, board: &Board, stations: &[Station], scheme: Scheme) -> ReactiveDecision {
    let go = Go {
        field,
        board,
        stations,
    };
    if board.round.arrival.is_some() || !board.due(field.view.side).is_empty() {
        return go.fight_or_build().unwrap_or_else(|| board.least_go());
    }
    let hunted = || go.bombard(|hex| scheme == Scheme::Hunt && field.has_prey_at(hex));
    hunted()
        .or_else(|| go.close_up())
        .or_else(|| go.fight())
        .or_else(|| go.bombard(|_| true))
        .or_else(|| stations.iter().find_map(|station| go.march(station)))
        .unwrap_or_else(|| board.least_go())
}

struct Go<'a> {
    field: &'a Field<'a>,
    board: &'a Board<'a>,
    stations: &'a [Station<'a>],
}

/// A unit that could move up to a target, and the best hex for it to do so in.
struct Helper<'a> {
    unit: &'a Unit,
    hex: Hex,
}

impl<'a> Go<'a> {
    fn if_legal(&self, decision: ReactiveDecision) -> Option<ReactiveDecision> {
        self.board.check(&decision).is_ok().then_some(decision)
    }

    fn odds(&self, attack: &Attack) -> f64 {
        self.board.strengths(attack).odds().millionths() as f64 / 1e6
    }

    fn least_odds(&self) -> f64 {
        if self.field.turns_left() == 1 {
            LAST_ODDS
        } else {
            GOOD_ODDS
        }
    }

    fn best_fight(&self, fights: impl Iterator<Item = Attack>) -> Option<Attack> {
        fights.max_by_key(|attack| self.board.strengths(attack).odds())
    }

    /// A fight that is due is put off while a helper could better the odds or cut off the retreat.
    fn fight_or_build(&self) -> Option<ReactiveDecision> {
        let board = self.board;
        let due = match board.round.arrival {
            Some(arrival) => vec![board.unit(arrival.unit)],
            None => board.due(self.field.view.side),
        };
        let fights = due.iter().filter_map(|it| board.strongest_fight(it, None));
        let fight = self.best_fight(fights)?;
        let can_escape = fight
            .targets
            .iter()
            .any(|&it| self.retreats(it).count() > 0);
        if can_escape || self.odds(&fight) < AMPLE_ODDS {
            let helpers = self.helpers();
            let targets = fight.targets.iter().filter(|it| helpers.contains_key(it));
            let mut builds = targets.map(|&target| ReactiveDecision::Build(target));
            if let Some(build) = builds.find(|build| board.check(build).is_ok()) {
                return Some(build);
            }
        }
        self.if_legal(ReactiveDecision::Attack(fight))
    }

    /// The best fight of those that are owed or have good odds.
    fn fight(&self) -> Option<ReactiveDecision> {
        let fights = self.stations.iter().filter_map(|station| {
            let fight = self.board.strongest_fight(station.unit, None)?;
            let is_owed = self.board.round.owing.contains(&station.unit.id);
            (is_owed || self.odds(&fight) >= GOOD_ODDS).then_some(fight)
        });
        self.if_legal(ReactiveDecision::Attack(self.best_fight(fights)?))
    }

    /// For each enemy hex, the units that could and would move up to it, the strongest first.
    fn helpers(&self) -> BTreeMap<Hex, Vec<Helper<'a>>> {
        let mut helpers: BTreeMap<Hex, Vec<Helper>> = BTreeMap::new();
        for station in self.stations {
            let unit = station.unit;
            let is_garrison = station.at == station.goal;
            if is_garrison || !unit.kind().has_zoc() {
                continue;
            }
            let targets = self.field.enemies.iter().map(|enemy| enemy.at);
            let targets: BTreeSet<Hex> = targets.filter(|&it| self.wants(station, it)).collect();
            if targets.is_empty() {
                continue;
            }
            let Some(reach) = self.board.reach(unit, false) else {
                continue;
            };
            for target in targets {
                let hexes = self.board.touching(target);
                let hexes = hexes.filter(|&it| reach.cost(it).is_some() && self.board.room(it) > 0);
                let rank = |&hex: &Hex| {
                    let left_open = self.retreats(target).filter(|it| it.distance(hex) > 1);
                    (self.defence_touching(hex), left_open.count())
                };
                if let Some(hex) = hexes.min_by_key(rank) {
                    helpers
                        .entry(target)
                        .or_default()
                        .push(Helper { unit, hex });
                }
            }
        }
        for list in helpers.values_mut() {
            list.sort_by_key(|helper| std::cmp::Reverse(helper.unit.profile.attack));
        }
        helpers
    }

    /// The hexes into which the enemy could retreat from a target.
    fn retreats(&self, target: Hex) -> impl Iterator<Item = Hex> {
        let side = self.field.view.side;
        self.board.touching(target).filter(move |&hex| {
            self.board.holder(hex) != Some(side) && !self.board.in_enemy_zoc(side.enemy(), hex)
        })
    }

    /// Troops also turn out against an enemy who has come near their goal, or up to a friend.
    fn wants(&self, station: &Station, target: Hex) -> bool {
        let is_near = station.at.distance(target) <= u32::from(station.unit.profile.movement) + 1;
        let threatens = station.aim == Aim::Hold && target.distance(station.goal) <= THREAT_RANGE;
        let is_engaged = station.aim != Aim::Raid
            && self.board.in_enemy_zoc(station.unit.side().enemy(), target);
        is_near && (threatens || is_engaged || station.would_attack(target))
    }

    /// The strength of all the enemies that a unit in this hex would have to attack.
    fn defence_touching(&self, hex: Hex) -> u32 {
        let enemy = self.field.view.side.enemy();
        let mut defence = 0;
        for next in self.board.touching(hex) {
            if self.board.holder(next) == Some(enemy) {
                let printed: u32 = self.board.stack(next).iter().copied().map(printed).sum();
                defence += printed * (1 + u32::from(self.board.doubles_defence(next)));
            }
        }
        defence
    }

    /// Brings a unit up to the target on which the best attack can be gathered, if that is good
    /// enough. An attack that has been begun is helped at even odds.
    fn close_up(&self) -> Option<ReactiveDecision> {
        let side = self.field.view.side;
        let mut ranked = Vec::new();
        for (target, helpers) in self.helpers() {
            let [first, ..] = helpers.as_slice() else {
                continue;
            };
            let defence = f64::from(self.defence_touching(first.hex).max(1));
            let odds = f64::from(self.strength_against(target, &helpers)) / defence;
            let is_begun = self.board.round.building.contains(&(side, target));
            let least = if is_begun {
                LAST_ODDS
            } else {
                self.least_odds()
            };
            if odds >= least {
                let urgency = if is_begun { f64::MAX } else { odds };
                ranked.push((urgency, Helper { ..*first }));
            }
        }
        ranked.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        ranked.into_iter().find_map(|(_, helper)| {
            let mut moves = self.board.moves(helper.unit, false, false);
            self.if_legal(ReactiveDecision::Move(moves.remove(&helper.hex)?))
        })
    }

    /// Those that touch a target, the guns that bear, and the helpers that there is room for.
    fn strength_against(&self, target: Hex, helpers: &[Helper]) -> u32 {
        let board = self.board;
        let side = self.field.view.side;
        let hexes: BTreeSet<Hex> = helpers.iter().map(|helper| helper.hex).collect();
        let room: usize = hexes.iter().map(|&hex| board.room(hex)).sum();
        let coming = helpers.iter().take(room + 1).map(|helper| helper.unit.id);
        let ours = board.touching(target);
        let ours = ours.filter(|&hex| board.holder(hex) == Some(side));
        let present = ours.flat_map(|hex| board.fresh_in(hex));
        let guns = board.guns_bearing_on(side, &[target].into());
        let all = present.chain(guns).chain(coming);
        all.map(|id| printed(board.unit(id))).sum()
    }

    /// All the guns that bear fire together, on the target that gives the best odds.
    fn bombard(&self, is_wanted: impl Fn(Hex) -> bool) -> Option<ReactiveDecision> {
        let side = self.field.view.side;
        let most_guns = self.board.activations_left(side).unwrap_or(u16::MAX);
        let targets = self.field.enemies.iter().map(|enemy| enemy.at);
        let shots = targets.filter(|&hex| is_wanted(hex)).filter_map(|hex| {
            let targets = [hex].into();
            let guns = self.board.guns_bearing_on(side, &targets).into_iter();
            let guns: BTreeSet<_> = guns.take(most_guns.into()).collect();
            (!guns.is_empty()).then_some(Attack {
                targets,
                guns,
                ..Attack::default()
            })
        });
        self.if_legal(ReactiveDecision::Attack(self.best_fight(shots)?))
    }

    /// The move that ends nearest to a unit's station, unless the unit is as near already.
    fn march(&self, station: &Station) -> Option<ReactiveDecision> {
        let unit = station.unit;
        self.board.check_free(unit).ok()?;
        if unit.at() == Some(station.hex) {
            return self.unlimber(unit);
        }
        let is_gun = unit.kind() == Kind::Artillery;
        let is_wary = matches!(station.aim, Aim::Raid | Aim::Stage | Aim::Follow);
        let remoteness = |hex: Hex| {
            let danger = WARY_WITHIN - self.field.clearance(hex, WARY_WITHIN);
            let caution = f64::from(is_wary && hex != station.hex) * WARINESS * f64::from(danger);
            Some(self.field.turns_to(unit, hex, station.hex)? + caution)
        };
        let unlimber = is_gun && self.field.turns_to(unit, station.at, station.hex)? < 1.0;
        let moves = self.board.moves(unit, unlimber, false).into_iter();
        let (nearest, order) = moves
            .filter(|&(hex, _)| self.may_stop_in(station, hex))
            .filter_map(|(hex, order)| Some((remoteness(hex)?, order)))
            .min_by(|(one, _), (other, _)| one.total_cmp(other))?;
        if unit.at().is_none() || nearest < remoteness(station.at)? {
            self.if_legal(ReactiveDecision::Move(order))
        } else {
            self.unlimber(unit)
        }
    }

    /// Contact brings a fight, which only the goal itself is worth, at even odds or at the end.
    fn may_stop_in(&self, station: &Station, hex: Hex) -> bool {
        if !self.board.in_enemy_zoc(station.unit.side(), hex) {
            return true;
        }
        let is_even = printed(station.unit) >= self.defence_touching(hex);
        let is_last_chance = self.field.turns_left() == 1 && !self.field.holds(hex);
        hex == station.goal && station.aim != Aim::Follow && (is_even || is_last_chance)
    }

    fn unlimber(&self, gun: &Unit) -> Option<ReactiveDecision> {
        self.if_legal(ReactiveDecision::Move(Move {
            unlimber: true,
            ..Move::along(gun.id, Vec::new())
        }))
    }
}

fn printed(unit: &Unit) -> u32 {
    unit.profile.attack.rounded_down()
}
