//! The rules behind those lines of a battle's sheet whose names do not explain them.

use crate::{
    knowledge::Party,
    model::{
        Battle, Modifier, Setup, Tables,
        reactive::{Adjustment, Combat},
    },
};

pub fn of_battle(battle: &Battle<Party>, tables: &Tables) -> Vec<String> {
    let mut notes = Vec::new();
    for line in &battle.breakdown.attack {
        for &(modifier, _) in &line.modifiers {
            if let Some(note) = of_modifier(modifier, tables)
                && !notes.contains(&note)
            {
                notes.push(note);
            }
        }
    }
    notes.extend(support_cap(battle));
    if battle.kind.is_on_the_ground() {
        notes.extend(of_intensity(battle, tables));
    }
    notes
}

fn of_modifier(modifier: Modifier, tables: &Tables) -> Option<String> {
    let combat = &tables.combat;
    match modifier {
        Modifier::Uphill => Some(format!(
            "Troops that attack from lower ground fight at {}%.",
            combat.uphill
        )),
        Modifier::Shock => Some(format!(
            "Armour fights at {}% against ground without cover, unless it crosses a river or meets \
             anti-tank guns.",
            combat.shock
        )),
        Modifier::CombinedArms => Some(format!(
            "Infantry and tanks that attack together fight at {}%.",
            combat.combined_arms
        )),
        Modifier::SeveralSides => Some(format!(
            "Each attacking hex beyond the first adds {}% to all the troops.",
            combat.each_further_side
        )),
        Modifier::Intensity(_)
        | Modifier::AcrossStream
        | Modifier::AcrossRiver
        | Modifier::FromTheSea
        | Modifier::ArmourIntoCover
        | Modifier::Ammunition
        | Modifier::Ambush
        | Modifier::Terrain(_)
        | Modifier::DugIn
        | Modifier::Fort
        | Modifier::Marching => None,
    }
}

fn support_cap(battle: &Battle<Party>) -> Option<String> {
    let breakdown = &battle.breakdown;
    let cap = breakdown.support_cap?;
    let fires = [breakdown.attack_fire(), breakdown.defence_fire()];
    let is_any_wasted = fires.iter().any(|fire| fire.counted.0 < fire.offered.0);
    (is_any_wasted && !battle.hides_enemy_figures).then(|| {
        format!("Fire counts up to {cap}% of the troops that it supports. The rest is wasted.")
    })
}

fn of_intensity(battle: &Battle<Party>, tables: &Tables) -> Vec<String> {
    let row = &tables.intensities[&battle.intensity];
    let name = battle.intensity.name();
    let mut notes = Vec::new();
    if row.fatigue > 0 {
        let fatigue = row.fatigue;
        notes.push(format!(
            "{name}: each attacker loses {fatigue} more readiness."
        ));
    }
    if row.reconnoitres > 0 {
        let reach = super::hexes(row.reconnoitres);
        notes.push(format!(
            "{name}: the attackers study every enemy within {reach} of their target."
        ));
    }
    notes
}

pub fn of_combat(combat: &Combat, setup: &Setup) -> Option<String> {
    let uphill = setup.rules.reactive()?.tables.uphill;
    let shares = &combat.strengths.attack;
    let mut adjustments = shares.iter().flat_map(|share| &share.adjustments);
    let is_uphill = adjustments.any(|adjustment| matches!(adjustment, Adjustment::Uphill(_)));
    is_uphill.then(|| {
        format!("A unit that attacks from lower ground counts for {uphill} less, but at least 1.")
    })
}
