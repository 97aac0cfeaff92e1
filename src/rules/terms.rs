//! Every way to score, win or lose a battle, in plain sentences.
//!
//! Rulebook: "The terms of victory" in docs/stories.md.

use crate::{
    english,
    model::{Exit, Objective, Reward, RuleSet, Setup, Side, Term, Turns},
};

impl Setup {
    /// The sudden endings first, then the ways to score, and last what the score comes to.
    pub fn victory_terms(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for term in &self.terms {
            if matches!(term.reward, Reward::Victory(_)) {
                sentences.push(self.term_sentence(term));
            }
        }
        for side in Side::BOTH {
            sentences.extend(self.broken_army_sentence(side));
        }
        sentences.extend(self.final_objectives_sentences());
        for objective in &self.objectives {
            if objective.each_turn > 0 {
                sentences.push(self.paying_objective_sentence(objective));
            }
        }
        for term in &self.terms {
            if matches!(term.reward, Reward::Points(_)) {
                sentences.push(self.term_sentence(term));
            }
        }
        for side in Side::BOTH {
            for exit in &self.sides[side].exits {
                sentences.push(self.exit_sentence(side, exit));
            }
            sentences.extend(self.head_start_sentence(side));
        }
        sentences.push(format!(
            "Each side scores a point for each point of enemy {} that it destroys.",
            self.measure_of_a_unit()
        ));
        sentences.push(
            "If a side is destroyed to the last unit, the other takes every objective and the \
             battle ends."
                .to_owned(),
        );
        sentences.push(self.margins_sentence());
        sentences
    }

    fn name_of(&self, side: Option<Side>) -> String {
        match side {
            Some(side) => english::in_a_sentence(&self.sides[side].name),
            None => "either side".to_owned(),
        }
    }

    fn measure_of_a_unit(&self) -> &'static str {
        if self.rules.has_brigade_counters() {
            "strength"
        } else {
            "size"
        }
    }

    fn term_sentence(&self, term: &Term) -> String {
        let name = self.name_of(Some(term.side));
        let condition = &term.condition;
        match term.reward {
            Reward::Victory(grade) => {
                let grade = grade.name();
                format!("A {grade} victory goes to {name} at once if {condition}.")
            }
            Reward::Points(count) => {
                format!("{} to {name} if {condition}.", points(count))
            }
        }
    }

    fn broken_army_sentence(&self, side: Side) -> Option<String> {
        let percent = match &self.rules {
            RuleSet::Wego => None,
            RuleSet::Reactive(rules) => rules.tables.morale.army,
        }?;
        if !self.sides[side].has_formations {
            return None;
        }
        Some(format!(
            "Victory goes to {} at once if the enemy's army breaks, by losing more than {percent}% \
             of its strength.",
            self.name_of(Some(side.enemy()))
        ))
    }

    /// One for the objectives that score for either side, and one for those of each side alone.
    fn final_objectives_sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for scorer in [None, Some(Side::First), Some(Side::Second)] {
            let mut places = Vec::new();
            for objective in &self.objectives {
                if objective.side == scorer && objective.points > 0 {
                    let place = self.map.name_of(objective.at);
                    places.push(format!("{} for {place}", objective.points));
                }
            }
            if places.is_empty() {
                continue;
            }
            let who = self.name_of(scorer);
            sentences.push(format!(
                "Points to {who} for ground held at the end: {}.",
                english::list(places)
            ));
        }
        sentences
    }

    fn paying_objective_sentence(&self, objective: &Objective) -> String {
        let place = self.map.name_of(objective.at);
        let who = self.name_of(objective.side);
        let when = match objective.turns {
            None => "each turn".to_owned(),
            Some(Turns { first, last }) if first == last => format!("turn {first}"),
            Some(Turns { first, last }) => format!("each of turns {first} to {last}"),
        };
        let pay = points(objective.each_turn);
        format!("{pay} to {who} for holding {place} at the end of {when}.")
    }

    fn exit_sentence(&self, side: Side, exit: &Exit) -> String {
        let name = self.name_of(Some(side));
        let hexes: Vec<String> = exit.at.iter().map(|&at| self.map.name_of(at)).collect();
        let hexes = english::alternatives(&hexes);
        if exit.points == 0 {
            return format!("Units of {name} may leave the map at {hexes}, and are then no loss.");
        }
        format!(
            "{} to {name} for each point of {} that leaves the map at {hexes}.",
            points(exit.points),
            self.measure_of_a_unit()
        )
    }

    fn head_start_sentence(&self, side: Side) -> Option<String> {
        let head_start = self.sides[side].head_start;
        let name = self.name_of(Some(side));
        (head_start > 0).then(|| format!("{} to {name} from the start.", points(head_start)))
    }

    fn margins_sentence(&self) -> String {
        let margins = self.margins;
        let least = if margins.minor == 0 {
            "any lead".to_owned()
        } else {
            format!("a lead of {}", margins.minor)
        };
        format!(
            "After turn {}, {least} is a minor victory, a lead of {} a major one, and a lead of {} \
             a decisive one.",
            self.calendar.turns, margins.major, margins.decisive
        )
    }
}

fn points(count: u16) -> String {
    english::count(count.into(), "point")
}
