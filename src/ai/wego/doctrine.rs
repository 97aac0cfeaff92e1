//! The styles of command that a plan is drafted under.

/// How the units on one task go about it. Each number is 1 for a steady commander.
#[derive(Clone, Copy, Debug)]
pub struct Doctrine {
    /// What ground is worth in losses.
    pub aggression: f32,
    /// What time is worth.
    pub urgency: f32,
    /// What a place of danger costs.
    pub caution: f32,
    /// Whether its troops fight whatever bars their way.
    pub storms: bool,
}

impl Doctrine {
    /// A commander who knows only some knows the first of these.
    pub const ALL: [Self; 6] = [
        Self::STEADY,
        Self::HEADLONG,
        Self::CAUTIOUS,
        Self::METHODICAL,
        Self::MOBILE,
        Self::STORMING,
    ];

    pub const STEADY: Self = Self {
        aggression: 1.0,
        urgency: 1.0,
        caution: 1.0,
        storms: false,
    };
    const HEADLONG: Self = Self {
        aggression: 2.2,
        urgency: 1.6,
        caution: 0.4,
        storms: true,
    };
    const CAUTIOUS: Self = Self {
        aggression: 0.3,
        urgency: 0.5,
        caution: 1.8,
        storms: false,
    };
    const METHODICAL: Self = Self {
        aggression: 2.0,
        urgency: 0.6,
        caution: 1.0,
        storms: false,
    };
    const MOBILE: Self = Self {
        aggression: 0.5,
        urgency: 2.0,
        caution: 0.6,
        storms: false,
    };
    const STORMING: Self = Self {
        storms: true,
        ..Self::STEADY
    };
}
