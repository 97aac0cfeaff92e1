//! Working out a battle's odds, for the resolver and for previews alike.
//!
//! Rulebook: "The odds" in docs/rules-wego.md.

use crate::model::{
    BattleKind, Feature, Fraction, Ground, Hex, Intensity, Kind, Line, Modifier, Odds,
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

impl OddsInput<'_> {
    pub fn odds_breakdown(&self) -> OddsBreakdown<UnitId> {
        let mut attack = Vec::with_capacity(self.attackers.len() + self.firers.len());
        for unit in &self.attackers {
            attack.push(self.attacker_line(unit));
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
        }
    }

    fn attacker_line(&self, unit: &Unit) -> Line<UnitId> {
        let Ground { map, tables, .. } = self.ground;
        let intensity = tables.intensities[&self.intensity].attack;
        let mut modifiers = Vec::with_capacity(Line::<UnitId>::MOST_MODIFIERS as usize);
        modifiers.push((Modifier::Intensity(self.intensity), intensity));
        if self.kind == BattleKind::Ambush {
            modifiers.push((Modifier::Ambush, tables.combat.ambush));
        }
        self.add_crossing(unit, &mut modifiers);
        if unit.kind() == Kind::Armour
            && self.terrain_counts()
            && tables.terrain[&map.terrain[self.at]].cover
        {
            modifiers.push((Modifier::ArmourIntoCover, tables.combat.armour_into_cover));
        }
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
        if self.terrain_counts() {
            let terrain = map.terrain[self.at];
            modifiers.push((Modifier::Terrain(terrain), tables.terrain[&terrain].defence));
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

impl<Who> Line<Who> {
    /// The power with its modifiers, for reports.
    pub fn modified(&self) -> Power {
        let power = self.numerator() / 100u128.pow(Self::MOST_MODIFIERS);
        Power(u64::try_from(power).unwrap_or(u64::MAX))
    }

    /// The power with its modifiers and nothing rounded, over the denominator that all lines share.
    fn numerator(&self) -> u128 {
        let missing_modifiers = Self::MOST_MODIFIERS - self.modifiers.len() as u32;
        let mut numerator = u128::from(self.power.0) * 100u128.pow(missing_modifiers);
        for &(_, percent) in &self.modifiers {
            numerator = numerator.saturating_mul(percent.into());
        }
        numerator
    }
}

impl<Who> OddsBreakdown<Who> {
    pub fn odds(&self) -> Odds {
        let attack = total(&self.attack).saturating_mul(self.quality.numerator.into());
        let defence = total(&self.defence).saturating_mul(self.quality.denominator.into());
        Odds::new(attack, defence)
    }
}

fn total<Who>(lines: &[Line<Who>]) -> u128 {
    lines
        .iter()
        .map(Line::numerator)
        .fold(0, u128::saturating_add)
}
