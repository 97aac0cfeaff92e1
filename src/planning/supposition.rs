//! Making a whole unit of a contact, by supposing what it does not show.

use crate::{
    knowledge::{Contact, SideView},
    model::{Kind, Points, Profile, Unit, UnitId, Whereabouts},
};

/// What is supposed of the things that a contact does not show.
pub struct Supposition {
    unidentified_size: u16,
    strength: u8,
    readiness: u8,
    dug_in: bool,
}

impl Supposition {
    const WEAK: Self = Self {
        unidentified_size: 1,
        strength: 70,
        readiness: 70,
        dug_in: false,
    };
    const LIKELY: Self = Self {
        unidentified_size: 2,
        strength: 100,
        readiness: 90,
        dug_in: false,
    };
    const STRONG: Self = Self {
        unidentified_size: 4,
        strength: 100,
        readiness: 100,
        dug_in: true,
    };
}

pub const SUPPOSITIONS: [Supposition; 3] =
    [Supposition::WEAK, Supposition::LIKELY, Supposition::STRONG];

impl SideView {
    /// A unit that fits what is known of a contact.
    pub fn suppose(&self, contact: &Contact, case: &Supposition) -> Unit {
        let id = UnitId::new(self.side.enemy(), 0);
        let profile = self.supposed_profile(contact, case);
        let mut unit = Unit::fresh(id, profile, Whereabouts::At(contact.at));
        unit.readiness = case.readiness;
        unit.strength = case.strength;
        if let Some(dossier) = &contact.dossier {
            unit.strength = dossier.strength;
            unit.dug_in = dossier.dug_in;
        }
        unit.dug_in |= case.dug_in && self.may_be_dug_in(contact);
        unit
    }

    /// False if what this side has seen rules trenches out. A unit digs in only at the end of a
    /// turn that it spent digging.
    pub fn may_be_dug_in(&self, contact: &Contact) -> bool {
        match &contact.dossier {
            Some(dossier) if dossier.dug_in => true,
            Some(_) if !self.setup.fog => false,
            // In fog, it may have dug in since the battle that showed it.
            Some(_) | None => !self.knowledge.had_no_time_to_dig(contact),
        }
    }

    fn supposed_profile(&self, contact: &Contact, case: &Supposition) -> Profile {
        let (kind, size) = match contact.identity {
            Some(identity) => (identity.kind, identity.size),
            None => (Kind::Infantry, Points::whole(case.unidentified_size)),
        };
        let mut profile = Profile::typical(kind, &self.setup.tables);
        profile.name = contact.name();
        profile.size = size;
        if let Some(dossier) = &contact.dossier {
            profile.key.clone_from(&dossier.key);
            profile.attack = dossier.attack;
            profile.defence = dossier.defence;
            profile.movement = dossier.movement;
            profile.quality = dossier.quality;
        } else {
            profile.attack = at_size(profile.attack, size);
            profile.defence = at_size(profile.defence, size);
        }
        profile
    }
}

/// A point of size is taken to be one typical unit of its kind.
fn at_size(typical: Points, size: Points) -> Points {
    Points(typical.0 * size.0 / Points::ONE.0)
}
