//! What becomes of a battle's defenders: each stays, falls back or surrenders.
//!
//! Rulebook: "After a battle" in docs/rules-wego.md.

use super::{combat::Fight, retreat::ReservedRoom, turn::WegoTurn};
use crate::model::{BattleKind, Cell, Halt, Harm, Hex, Push, Stance, Step, Unit, UnitId, scaled};

/// The percentage of a loss that is neither raised nor lowered by the defender's stance.
const PLAIN_LOSS: u16 = 100;

#[derive(Clone, Copy)]
enum Response {
    /// The result does not push it back.
    Stays(Harm),
    /// It stays though the result pushes it back, and loses more for that.
    Stands(Harm),
    Retreats(Hex),
    Withdraws(Hex),
    Surrenders,
}

impl Response {
    fn destination(self) -> Option<Hex> {
        match self {
            Self::Retreats(to) | Self::Withdraws(to) => Some(to),
            Self::Stays(_) | Self::Stands(_) | Self::Surrenders => None,
        }
    }
}

/// What is to become of one defender. Every fate is decided before any is applied.
pub struct Fate {
    unit: UnitId,
    response: Response,
    loss: u16,
    falls_back_into_zoc: bool,
}

impl WegoTurn<'_, '_> {
    /// The strongest defenders have first choice of where to fall back. The fates are returned in
    /// the order of the enemy's contact numbers, which shows nothing of the roster.
    pub fn decide_fates(&self, fight: &Fight, cell: Cell, loss_factors: [u16; 2]) -> Vec<Fate> {
        let [by_intensity, by_kind] = loss_factors;
        let attackers = fight.attackers.iter();
        let threats: Vec<Hex> = attackers.filter_map(|&id| self.unit(id).at()).collect();
        let mut defenders = fight.defenders.clone();
        self.strongest_first(&mut defenders, Unit::defence_power);
        let mut reserved_room = ReservedRoom::default();
        let mut fates = Vec::new();
        for id in defenders {
            let unit = self.unit(id);
            let in_zoc = |hex| self.in_enemy_zoc(id.side(), hex);
            let mut ways = self.ways_out(unit, &reserved_room);
            // In a race, nobody retreats into the hex that it was for.
            ways.retain(|&hex| hex != fight.at);
            let way_out = self.best_way_out(unit, &ways, &threats, in_zoc);
            let response = self.response(unit, fight.kind, cell.push, way_out);
            let by_stance = self.loss_factor(response);
            let loss = scaled(cell.defender, &[by_intensity, by_kind, by_stance]);
            if let Some(to) = response.destination()
                && self.survives(id, loss)
            {
                reserved_room.reserve(unit, to);
            }
            fates.push(Fate {
                unit: id,
                response,
                loss,
                falls_back_into_zoc: response.destination().is_some_and(in_zoc),
            });
        }
        fates.sort_by_key(|fate| (self.contact_number(fate.unit), fate.unit));
        fates
    }

    fn response(
        &self,
        unit: &Unit,
        kind: BattleKind,
        push: Push,
        way_out: Option<Hex>,
    ) -> Response {
        if kind == BattleKind::Bombardment {
            return Response::Stays(Harm::Bombardment);
        }
        if self.is_afloat(unit) {
            return Response::Stays(Harm::Defending);
        }
        match (unit.stance, push, way_out) {
            (Stance::Withdraw, _, Some(to)) => Response::Withdraws(to),
            (_, Push::None, _) => Response::Stays(Harm::Defending),
            (Stance::Hold, Push::Retreat, _) => Response::Stands(Harm::Holding),
            (_, _, Some(to)) => Response::Retreats(to),
            (_, Push::Retreat, None) => Response::Stands(Harm::Cornered),
            (_, Push::Rout, None) => Response::Surrenders,
        }
    }

    /// The percentage of the table's loss that a defender takes.
    fn loss_factor(&self, response: Response) -> u16 {
        match response {
            Response::Stands(_) => self.tables().losses.standing,
            Response::Withdraws(_) => self.tables().losses.withdrawing,
            Response::Stays(_) | Response::Retreats(_) | Response::Surrenders => PLAIN_LOSS,
        }
    }

    /// Returns the defenders that are still where they were.
    pub fn apply_fates(&mut self, fates: Vec<Fate>) -> Vec<UnitId> {
        let mut stayed = Vec::new();
        for fate in fates {
            let id = fate.unit;
            match fate.response {
                Response::Surrenders => self.eliminate(id, Harm::Surrender),
                Response::Stays(why) | Response::Stands(why) => {
                    self.harm(id, fate.loss, why);
                    if self.unit(id).at().is_some() {
                        stayed.push(id);
                    }
                }
                Response::Retreats(to) => {
                    self.harm(id, fate.loss, Harm::Defending);
                    self.fall_back(id, to, Halt::Retreated, Step::Retreat);
                }
                Response::Withdraws(to) => {
                    self.harm(id, fate.loss, Harm::Withdrawing);
                    self.fall_back(id, to, Halt::Withdrew, Step::Withdraw);
                }
            }
            if fate.falls_back_into_zoc {
                let loss = self.tables().losses.retreat_into_zoc;
                self.harm(id, loss, Harm::RetreatIntoZoc);
            }
        }
        stayed
    }

    fn fall_back(&mut self, id: UnitId, to: Hex, halt: Halt, step: Step) {
        self.halt(id, halt);
        self.status_mut(id).marching = false;
        self.step(id, to, step);
    }
}
