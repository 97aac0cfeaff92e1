//! The parse errors that are only a name which the parser does not know.

use ron::Error;

use super::tokens::Tokens;

/// American spellings, each with the one that the game uses.
const SPELLINGS: [(&str, &str); 4] = [
    ("defense", "defence"),
    ("armor", "armour"),
    ("color", "colour"),
    ("motorized", "motorised"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// An enum's variant, `true` or `false`.
    Value,
    Field,
    Struct,
}

impl Role {
    /// What messages call it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Value => "word",
            Self::Field => "field",
            Self::Struct => "name",
        }
    }
}

pub struct UnknownName {
    pub role: Role,
    /// Which token it is.
    pub index: usize,
    pub found: String,
    pub expected: Vec<&'static str>,
}

impl UnknownName {
    /// The name that an error is about, if it is about one. `next` is the token after the error.
    pub fn from_error(error: &Error, tokens: &Tokens, next: usize) -> Option<Self> {
        let (role, found, expected) = match error {
            Error::NoSuchEnumVariant {
                expected, found, ..
            } => (Role::Value, found.as_str(), expected.to_vec()),
            Error::NoSuchStructField {
                expected, found, ..
            } => (Role::Field, found.as_str(), expected.to_vec()),
            Error::ExpectedDifferentStructName { expected, found } => {
                (Role::Struct, found.as_str(), vec![*expected])
            }
            Error::ExpectedBoolean if tokens.token(next).starts_with(char::is_alphabetic) => {
                (Role::Value, tokens.token(next), vec!["true", "false"])
            }
            _ => return None,
        };
        Some(Self {
            role,
            index: (0..=next).rfind(|&index| tokens.token(index) == found)?,
            found: found.to_owned(),
            expected,
        })
    }

    /// The expected name that differs from this only in case, underscores or American spelling.
    pub fn standard_spelling(&self) -> Option<&'static str> {
        let found = normalised(&self.found);
        self.expected
            .iter()
            .copied()
            .find(|name| normalised(name) == found)
    }

    /// Whether a token is this name, or another use of it that is sure to need the same spelling.
    /// `hq` the field is not `Hq` the kind, and a variant that is a map's key looks like a field.
    pub fn occurs_at(&self, tokens: &Tokens, index: usize) -> bool {
        if index == self.index {
            return true;
        }
        let is_key = tokens.is_key(self.index);
        let is_map_key = is_key && self.role == Role::Value;
        !is_map_key && tokens.token(index) == self.found && tokens.is_key(index) == is_key
    }
}

/// The same for all the spellings of a name that are forgiven.
pub fn normalised(name: &str) -> String {
    let mut name = name.replace('_', "").to_lowercase();
    for (american, british) in SPELLINGS {
        name = name.replace(american, british);
    }
    name
}
