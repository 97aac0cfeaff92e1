//! Working out a battle's odds, for the resolver and for previews alike.
//!
//! Rulebook: "The odds" in docs/rules-wego.md.

use crate::model::{
    BattleKind, Dirs, Feature, Fraction, Ground, Hex, Intensity, Kind, Line, Modifier,
    OddsBreakdown, Power, Role, Stores, Unit, UnitId, Way,
};

const QUALITY_WEIGHT_IN_MEETINGS: u64 = 2;

/// Each with its percentage.
type Modifiers = Vec<(Modifier, u16)>;

/// A defender, with what it is doing this turn.
#[derive(Clone, Copy)]
pub struct Defender<'a> {
    pub unit: &'a Unit,
    pub marching: bool,
    /// An Attack order takes a unit out of its trenches.
    pub attacking: bool,
}

/// All that decides a battle's odds.
pub struct OddsInput<'a> {
    pub ground: Ground<'a>,
    /// Never an overrun: that is what a battle on the move becomes at high odds.
    pub kind: BattleKind,
    pub at: Hex,
    pub intensity: Intensity,
    pub attackers: Vec<&'a Unit>,
    pub firers: Vec<&'a Unit>,
    /// The attacking side's.
    pub stores: &'a Stores,
    pub defenders: Vec<Defender<'a>>,
    pub defensive_fire: Vec<&'a Unit>,
}

/// The percentages that the ground attackers earn together.
#[derive(Clone, Copy)]
struct Teamwork {
    combined_arms: u16,
    several_sides: u16,
}

impl OddsInput<'_> {
    pub fn odds_breakdown(&self) -> OddsBreakdown<UnitId> {
        let mut attack = Vec::with_capacity(self.attackers.len() + self.firers.len());
        let teamwork = self.teamwork();
        for unit in &self.attackers {
            attack.push(self.attacker_line(unit, teamwork));
        }
        for unit in &self.firers {
            let mut modifiers = Vec::new();
            self.add_ammunition(unit, &mut modifiers);
            attack.push(self.firer_line(unit, modifiers));
        }
        let mut defence = Vec::with_capacity(self.defenders.len() + self.defensive_fire.len());
        for defender in &self.defenders {
            defence.push(self.defender_line(defender));
        }
        for unit in &self.defensive_fire {
            defence.push(self.firer_line(unit, Vec::new()));
        }
        OddsBreakdown {
            attack,
            defence,
            quality: self.quality(),
            support_cap: self.ground.tables.combat.support_cap,
        }
    }

    fn teamwork(&self) -> Teamwork {
        let combat = &self.ground.tables.combat;
        let has =
            |is_sort: fn(Kind) -> bool| self.attackers.iter().any(|unit| is_sort(unit.kind()));
        let is_combined = has(is_infantry) && has(is_armour);
        let sides = self
            .attackers
            .iter()
            .filter_map(|unit| unit.at()?.dir_to(self.at));
        let further_sides = sides.collect::<Dirs>().iter().skip(1).count() as u16;
        let bonus = combat.each_further_side.saturating_mul(further_sides);
        Teamwork {
            combined_arms: if is_combined {
                combat.combined_arms
            } else {
                100
            },
            several_sides: bonus.saturating_add(100),
        }
    }

    fn attacker_line(&self, unit: &Unit, teamwork: Teamwork) -> Line<UnitId> {
        let Ground { map, tables, .. } = self.ground;
        let intensity = tables.intensities[&self.intensity].attack;
        let mut modifiers = Vec::with_capacity(Line::<UnitId>::MOST_MODIFIERS as usize);
        modifiers.push((Modifier::Intensity(self.intensity), intensity));
        if self.kind == BattleKind::Ambush {
            modifiers.push((Modifier::Ambush, tables.combat.ambush));
        }
        self.add_crossing(unit, &mut modifiers);
        if unit
            .at()
            .is_some_and(|from| map.height(from) < map.height(self.at))
        {
            modifiers.push((Modifier::Uphill, tables.combat.uphill));
        }
        if is_armour(unit.kind()) {
            self.add_going_for_armour(unit, &mut modifiers);
        }
        if is_armour(unit.kind()) || is_infantry(unit.kind()) {
            modifiers.push((Modifier::CombinedArms, teamwork.combined_arms));
        }
        modifiers.push((Modifier::SeveralSides, teamwork.several_sides));
        self.add_ammunition(unit, &mut modifiers);
        line(unit, Role::Troops, unit.attack_power(tables), modifiers)
    }

    fn firer_line(&self, unit: &Unit, modifiers: Modifiers) -> Line<UnitId> {
        let power = unit.attack_power(self.ground.tables);
        line(unit, Role::of_firer(unit.kind()), power, modifiers)
    }

    fn defender_line(&self, defender: &Defender) -> Line<UnitId> {
        let Ground { map, tables, .. } = self.ground;
        let unit = defender.unit;
        let mut modifiers = Vec::new();
        if self.terrain_counts()
            && let Some(terrain) = self.ground.terrain(self.at)
        {
            modifiers.push((Modifier::Terrain(map.terrain[self.at]), terrain.defence));
        }
        if self.kind != BattleKind::Meeting {
            if unit.dug_in && !defender.attacking {
                modifiers.push((Modifier::DugIn, tables.combat.dug_in));
            }
            if self.ground.has(Feature::Fort(self.at, unit.side())) {
                modifiers.push((Modifier::Fort, tables.combat.fort));
            }
        }
        if defender.marching {
            modifiers.push((Modifier::Marching, tables.combat.marching));
        }
        line(unit, Role::Troops, unit.defence_power(tables), modifiers)
    }

    fn terrain_counts(&self) -> bool {
        !matches!(self.kind, BattleKind::Meeting | BattleKind::Ambush)
    }

    fn add_crossing(&self, unit: &Unit, modifiers: &mut Modifiers) {
        let Ground { map, tables, .. } = self.ground;
        let Some(from) = unit.at() else {
            return;
        };
        if map.is_water(from) {
            modifiers.push((Modifier::FromTheSea, tables.landing.from_the_sea));
        } else if self.kind != BattleKind::Meeting
            && let Some(dir) = from.dir_to(self.at)
        {
            if map.has(Way::River, from, dir) {
                modifiers.push((Modifier::AcrossRiver, tables.combat.across_river));
            } else if map.has(Way::Stream, from, dir) {
                modifiers.push((Modifier::AcrossStream, tables.combat.across_stream));
            }
        }
    }

    fn add_going_for_armour(&self, unit: &Unit, modifiers: &mut Modifiers) {
        let combat = &self.ground.tables.combat;
        if self
            .ground
            .terrain(self.at)
            .is_some_and(|terrain| terrain.cover)
        {
            if self.terrain_counts() {
                modifiers.push((Modifier::ArmourIntoCover, combat.armour_into_cover));
            }
        } else if !self.comes_over_water(unit) && !self.meets_anti_tank_guns() {
            modifiers.push((Modifier::Shock, combat.shock));
        }
    }

    fn comes_over_water(&self, unit: &Unit) -> bool {
        let map = self.ground.map;
        unit.at().is_some_and(|from| {
            let side = from.dir_to(self.at);
            map.is_water(from) || side.is_some_and(|dir| map.has(Way::River, from, dir))
        })
    }

    fn meets_anti_tank_guns(&self) -> bool {
        let mut defenders = self.defenders.iter();
        defenders.any(|defender| defender.unit.kind() == Kind::AntiTank)
    }

    fn add_ammunition(&self, unit: &Unit, modifiers: &mut Modifiers) {
        if self.stores.has_ammunition(unit) {
            modifiers.push((Modifier::Ammunition, self.ground.tables.combat.ammunition));
        }
    }

    /// 1 + step × the difference in mean quality, as a fraction; inverted if the defenders are
    /// better.
    fn quality(&self) -> Fraction {
        let attackers = if self.attackers.is_empty() {
            &self.firers
        } else {
            &self.attackers
        };
        let attacker_count = attackers.len() as u64;
        let defender_count = self.defenders.len() as u64;
        let defenders = self.defenders.iter().map(|defender| defender.unit);
        // Both means are multiplied by both counts, which keeps them whole.
        let attack = total_quality(attackers.iter().copied()) * defender_count;
        let defence = total_quality(defenders) * attacker_count;
        if attack == defence {
            return Fraction::ONE;
        }
        let mut step = u64::from(self.ground.tables.combat.quality_step);
        if self.kind == BattleKind::Meeting {
            step *= QUALITY_WEIGHT_IN_MEETINGS;
        }
        let even = 100 * attacker_count * defender_count;
        let better = even + step * attack.abs_diff(defence);
        if attack > defence {
            Fraction::new(better, even)
        } else {
            Fraction::new(even, better)
        }
    }
}

fn is_infantry(kind: Kind) -> bool {
    matches!(kind, Kind::Infantry | Kind::Motorised)
}

fn is_armour(kind: Kind) -> bool {
    kind == Kind::Armour
}

fn total_quality<'a>(units: impl Iterator<Item = &'a Unit>) -> u64 {
    units.map(|unit| u64::from(unit.profile.quality)).sum()
}

/// A unit's line in the odds.
pub fn line(unit: &Unit, role: Role, power: Power, mut modifiers: Modifiers) -> Line<UnitId> {
    modifiers.retain(|&(_, percent)| percent != 100);
    Line {
        who: unit.id,
        role,
        from: unit.firing_point(),
        power,
        modifiers,
    }
}
