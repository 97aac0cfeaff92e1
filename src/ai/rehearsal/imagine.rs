//! A whole position that fits what one side knows.

use std::{collections::BTreeMap, sync::Arc};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    knowledge::{Contact, ContactId, Knowledge, SideView},
    model::{Kind, PerSide, Plan, Profile, Side, Stores, Unit, UnitId, Whereabouts},
    planning::SUPPOSITIONS,
    resolver::{GameState, Intel, Position, Situation},
};

pub struct ImaginedWorld {
    pub position: Position,
    /// The side that imagines it.
    pub side: Side,
    pub contact_of: BTreeMap<UnitId, ContactId>,
}

/// Whether a contact is in sight, or may well be there still: it was lost lately, or on an objective.
pub fn is_believed(contact: &Contact, view: &SideView) -> bool {
    let is_disproved = || {
        view.on_map().any(|(_, at)| at.distance(contact.at) <= 1)
            || view.knowledge.sees_enemy_at(contact.at)
    };
    let is_garrison = || {
        view.setup
            .objectives
            .iter()
            .zip(&view.knowledge.scoreboard.holders)
            .any(|(objective, &holder)| objective.at == contact.at && holder != Some(view.side))
    };
    contact
        .lost
        .is_none_or(|(turn, _)| (turn + 2 >= view.turn || is_garrison()) && !is_disproved())
}

impl ImaginedWorld {
    /// With a seed, what the contacts do not show is drawn by lot; without, it is the likeliest.
    pub fn imagined(view: &SideView, seed: Option<u64>) -> Self {
        let (enemy, mut lot) = (
            view.side.enemy(),
            seed.map(Xoshiro256PlusPlus::seed_from_u64),
        );
        let (mut foes, mut contact_of) = (view.opponents.clone(), BTreeMap::new());
        for (&number, contact) in view
            .knowledge
            .contacts
            .iter()
            .filter(|(_, contact)| is_believed(contact, view))
        {
            let case = lot
                .as_mut()
                .map_or(1, |lot| [0, 1, 1, 2][lot.random_range(0..4)]);
            let (mut unit, id) = (
                view.suppose(contact, &SUPPOSITIONS[case]),
                UnitId::new(enemy, foes.len()),
            );
            let profile = Arc::make_mut(&mut unit.profile);
            if contact.dossier.is_none() {
                profile.key = format!("?{}", number.0);
            }
            // Its Hq and its line of supply are unknown, and are taken to be in order.
            (profile.size, profile.supplied_until) =
                (profile.size.min(view.setup.stacking), view.turn);
            foes.push(Unit { id, ..unit });
            contact_of.insert(id, number);
        }
        if view.setup.rules.reactive().is_none() {
            // There is always more enemy than has been seen, so beating these does not end the war.
            let reserve = Whereabouts::Due {
                turn: u16::MAX,
                at: Default::default(),
            };
            foes.push(Unit::fresh(
                UnitId::new(enemy, foes.len()),
                Profile::typical(Kind::Infantry, &view.setup.tables),
                reserve,
            ));
        }
        let known = &view.knowledge;
        let intel = PerSide::from_fn(|side| {
            let contacts_made = known.contacts.keys().next_back().map_or(0, |last| last.0);
            let ours = Intel {
                knowledge: known.clone(),
                contact_of: contact_of.clone(),
                contacts_made,
                witnessed: known.scoreboard.destroyed[side],
            };
            if side == view.side {
                ours
            } else {
                Intel {
                    knowledge: Knowledge {
                        contacts: BTreeMap::new(),
                        ..ours.knowledge
                    },
                    contact_of: BTreeMap::new(),
                    ..ours
                }
            }
        });
        let situation = Situation {
            seed: seed.unwrap_or(0),
            turn: view.turn,
            features: known.features.clone(),
            scoreboard: known.scoreboard.clone(),
            stores: PerSide::from_fn(|side| {
                if side == view.side {
                    view.stores.clone()
                } else {
                    Stores::default()
                }
            }),
            missions: Vec::new(),
            round: view.round.clone(),
            intel,
            verdict: None,
        };
        let mut rosters = PerSide::default();
        (rosters[view.side], rosters[enemy]) = (view.units.clone(), foes);
        Self {
            position: Position {
                setup: view.setup.clone(),
                state: GameState { rosters, situation },
            },
            side: view.side,
            contact_of,
        }
    }

    pub(super) fn plans(&self, ours: &Plan, theirs: &Plan) -> PerSide<Plan> {
        PerSide::from_fn(|side| if side == self.side { ours } else { theirs }.clone())
    }
}
