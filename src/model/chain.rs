//! The chain of command, and attachments to it.

use std::{iter, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Unit, UnitId};

/// The most units that an Hq takes beyond its own. The parts of one unit count as one.
pub const MOST_ATTACHED: usize = 4;

/// A unit serves under another Hq than its own. Its profile names that other Hq.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Attachment {
    pub own_hq: Option<UnitId>,
}

impl Unit {
    /// The Hq that the scenario gave it.
    pub fn own_hq(&self) -> Option<UnitId> {
        match self.attachment {
            Some(attachment) => attachment.own_hq,
            None => self.profile.hq,
        }
    }

    /// The Hq that it serves under, if that is not its own.
    pub fn attached_to(&self) -> Option<UnitId> {
        self.attachment.and(self.profile.hq)
    }

    pub fn put_under(&mut self, hq: Option<UnitId>) {
        if hq == self.profile.hq {
            return;
        }
        let own_hq = self.own_hq();
        self.attachment = (hq != own_hq).then_some(Attachment { own_hq });
        Arc::make_mut(&mut self.profile).hq = hq;
    }

    /// The Hqs above it in its side's roster, the nearest first. It ends even if they run in a
    /// circle.
    pub fn superiors<'a>(&self, roster: &'a [Self]) -> impl Iterator<Item = &'a Self> + use<'a> {
        let find = |hq: Option<UnitId>| roster.get(hq?.index());
        iter::successors(find(self.profile.hq), move |hq| find(hq.profile.hq)).take(roster.len())
    }

    /// Whether that Hq is above it, through any number of others.
    pub fn is_under(&self, hq: UnitId, roster: &[Self]) -> bool {
        self.superiors(roster).any(|superior| superior.id == hq)
    }
}
