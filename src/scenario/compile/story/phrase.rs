//! The English of a scenario's terms: clauses joined by "and" and "or", and verbs that agree.

use crate::english;

/// A name that is longer than this is cut short.
const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joint {
    And,
    Or,
}

pub enum Phrase {
    Clause(String),
    Joined(Joint, Vec<Phrase>),
}

impl Phrase {
    /// A list of one is that one, and a list within a list of the same joint is a part of it.
    pub fn joined(joint: Joint, parts: Vec<Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Self::Joined(inner, parts) if inner == joint => flat.extend(parts),
                part => flat.push(part),
            }
        }
        match <[Self; 1]>::try_from(flat) {
            Ok([only]) => only,
            Err(flat) => Self::Joined(joint, flat),
        }
    }

    /// "A, B and C". Commas set off a list within it, as in "A, and either B or C", and brackets
    /// any that lie deeper.
    pub fn text(&self) -> String {
        let (joint, parts) = match self {
            Self::Clause(text) => return text.clone(),
            Self::Joined(joint, parts) => (joint.word(), parts),
        };
        let mut texts: Vec<String> = parts.iter().map(Self::inner_text).collect();
        if parts.iter().any(Self::is_list) {
            return texts.join(&format!(", {joint} "));
        }
        let last = texts.pop().unwrap_or_default();
        format!("{} {joint} {last}", texts.join(", "))
    }

    fn inner_text(&self) -> String {
        match self {
            Self::Clause(text) => text.clone(),
            Self::Joined(joint, parts) => {
                let texts: Vec<String> = parts.iter().map(Self::bracketed_text).collect();
                let list = texts.join(&format!(" {} ", joint.word()));
                match joint {
                    Joint::And => list,
                    Joint::Or => format!("either {list}"),
                }
            }
        }
    }

    /// In brackets, if it is a list.
    pub fn bracketed_text(&self) -> String {
        if self.is_list() {
            format!("({})", self.text())
        } else {
            self.text()
        }
    }

    fn is_list(&self) -> bool {
        matches!(self, Self::Joined(..))
    }
}

impl Joint {
    fn word(self) -> &'static str {
        match self {
            Self::And => "and",
            Self::Or => "or",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tense {
    Present,
    Past,
}

/// A side as the subject of a clause.
pub struct Subject {
    name: String,
    is_plural: bool,
    tense: Tense,
}

impl Subject {
    pub fn new(name: &str, tense: Tense) -> Self {
        Self {
            name: english::in_a_sentence(&shortened(name)),
            is_plural: english::is_plural(name),
            tense,
        }
    }

    /// "Blue has".
    pub fn has(&self) -> String {
        self.with_verb("has", "have", "had")
    }

    pub fn holds(&self) -> String {
        self.with_verb("holds", "hold", "held")
    }

    pub fn does(&self) -> String {
        self.with_verb("does", "do", "did")
    }

    pub fn its(&self) -> &'static str {
        if self.is_plural { "their" } else { "its" }
    }

    fn with_verb(&self, singular: &str, plural: &str, past: &str) -> String {
        let verb = match self.tense {
            Tense::Past => past,
            Tense::Present if self.is_plural => plural,
            Tense::Present => singular,
        };
        format!("{} {verb}", self.name)
    }
}

pub fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}
