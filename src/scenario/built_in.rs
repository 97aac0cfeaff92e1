//! The scenarios that are built into the binary.

use super::{Problems, Scenario, Source};

pub struct BuiltIn {
    pub id: &'static str,
    text: &'static str,
}

pub const BUILT_IN: &[BuiltIn] = &[
    BuiltIn { id: "crossroads", text: include_str!("../../scenarios/crossroads.ron") },
    BuiltIn { id: "bridgehead", text: include_str!("../../scenarios/bridgehead.ron") },
    BuiltIn { id: "mill-creek", text: include_str!("../../scenarios/mill-creek.ron") },
];

impl BuiltIn {
    pub fn load(&self) -> Result<Scenario, Problems> {
        Scenario::parse(Source::new(self.id, self.text))
    }
}
