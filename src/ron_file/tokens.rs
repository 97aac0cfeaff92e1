//! Finds where a value stands in a RON text, which serde cannot say once it has read it.

use std::{borrow::Cow, collections::BTreeSet, fmt::Display, ops::Range};

/// The way to a value: field names, map keys and list positions.
#[derive(Clone, Debug, Default)]
pub struct FieldPath {
    steps: Vec<String>,
    /// The way to take if the file has nothing at the end of the first.
    fallback: Option<Box<FieldPath>>,
}

impl FieldPath {
    pub fn then(&self, step: impl Display) -> Self {
        let steps = self
            .steps
            .iter()
            .cloned()
            .chain([step.to_string()])
            .collect();
        Self {
            steps,
            fallback: self
                .fallback
                .as_ref()
                .map(|other| Box::new(other.then(step))),
        }
    }

    pub fn or_else(self, other: Self) -> Self {
        Self {
            fallback: Some(Box::new(other)),
            ..self
        }
    }
}

/// The words, strings and punctuation of a text, without its comments.
pub struct Tokens<'a> {
    text: &'a str,
    pub tokens: Cow<'a, [Range<usize>]>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let (mut tokens, mut start) = (Vec::new(), 0);
        while let Some(first) = text[start..].chars().next() {
            let rest = &text[start..];
            let through = |closer: &str, from: usize| {
                rest[from..]
                    .find(closer)
                    .map_or(rest.len(), |at| from + at + closer.len())
            };
            let is_word =
                |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-' | '+' | '.');
            let hashes = rest
                .strip_prefix('r')
                .map(|raw| raw.len() - raw.trim_start_matches('#').len());
            let (length, counts) = match (first, hashes) {
                _ if rest.starts_with("//") => (through("\n", 2), false),
                _ if rest.starts_with("/*") => (comment_length(rest), false),
                _ if rest.starts_with("#![") => (through("]", 3), false),
                ('"', _) => (string_length(rest), true),
                (_, Some(hashes)) if rest[1 + hashes..].starts_with('"') => (
                    through(&format!("\"{}", "#".repeat(hashes)), hashes + 2),
                    true,
                ),
                _ if is_word(first) => (
                    rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()),
                    true,
                ),
                _ => (first.len_utf8(), !first.is_ascii_whitespace()),
            };
            tokens.extend(counts.then_some(start..start + length));
            start += length;
        }
        Self {
            text,
            tokens: tokens.into(),
        }
    }

    pub fn known(text: &'a str, tokens: &'a [Range<usize>]) -> Self {
        Self {
            text,
            tokens: tokens.into(),
        }
    }

    pub fn token(&self, index: usize) -> &'a str {
        self.tokens
            .get(index)
            .map_or("", |span| &self.text[span.clone()])
    }

    /// The white space and comments before a token, or after the last one.
    pub fn gap_before(&self, index: usize) -> &'a str {
        let start = index.checked_sub(1).map_or(0, |before| {
            self.tokens
                .get(before)
                .map_or(self.text.len(), |span| span.end)
        });
        &self.text[start
            ..self
                .tokens
                .get(index)
                .map_or(self.text.len(), |span| span.start)]
    }

    /// The span of the value at `field_path` or of the nearest one around it, and whether it is the value itself.
    pub fn locate(&self, field_path: &FieldPath) -> (Range<usize>, bool) {
        let (mut value, mut exact) = (0, true);
        for step in &field_path.steps {
            let Some(inner) = self.child(value, step) else {
                exact = false;
                break;
            };
            value = inner;
        }
        let last = self.end_of(value).saturating_sub(1).max(value);
        let span = self
            .tokens
            .get(value)
            .zip(self.tokens.get(last))
            .map_or(0..0, |(first, last)| first.start..last.end);
        let otherwise = field_path
            .fallback
            .as_ref()
            .filter(|_| !exact)
            .map(|other| self.locate(other));
        otherwise
            .filter(|&(_, exact)| exact)
            .unwrap_or((span, exact))
    }

    /// The tokens that are a map's key for the second time.
    pub fn repeated_keys(&self) -> Vec<usize> {
        let (mut open, mut repeats) = (Vec::new(), Vec::new());
        for index in 0..self.tokens.len() {
            match self.token(index) {
                bracket @ ("(" | "[" | "{") => open.push((bracket == "{").then(BTreeSet::new)),
                ")" | "]" | "}" => drop(open.pop()),
                key if self.token(index + 1) == ":" => {
                    let is_repeat = open
                        .last_mut()
                        .and_then(Option::as_mut)
                        .is_some_and(|keys| !keys.insert(key));
                    repeats.extend(is_repeat.then_some(index));
                }
                _ => {}
            }
        }
        repeats
    }

    fn child(&self, value: usize, step: &str) -> Option<usize> {
        let open =
            (value..value + 2).find(|&index| matches!(self.token(index), "(" | "[" | "{"))?;
        let mut entry = open + 1;
        for position in 0usize.. {
            if matches!(self.token(entry), "" | ")" | "]" | "}") {
                break;
            }
            if self.token(entry + 1) == ":" {
                if self.token(entry).trim_matches('"') == step
                    || self.token(entry).eq_ignore_ascii_case(step)
                {
                    return Some(entry + 2);
                }
            } else if step.parse() == Ok(position) {
                return Some(entry);
            }
            let end = self.end_of(entry);
            entry = if self.token(end) == "," { end + 1 } else { end };
        }
        None
    }

    /// The comma or closing bracket after the value that starts at `value`.
    pub fn end_of(&self, value: usize) -> usize {
        let mut depth = 0;
        let is_end = |&index: &usize| {
            match self.token(index) {
                "," | ")" | "]" | "}" if depth == 0 => return true,
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            false
        };
        (value..self.tokens.len())
            .find(is_end)
            .unwrap_or(self.tokens.len())
    }
}

/// Block comments nest.
fn comment_length(text: &str) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < text.len() {
        let (change, length) = match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (1, 2),
            [b'*', b'/', ..] => (-1, 2),
            _ => (0, 1),
        };
        (depth, at) = (depth + change, at + length);
    }
    at
}

fn string_length(text: &str) -> usize {
    let mut escaped = false;
    let closer = text.char_indices().skip(1).find(|&(_, letter)| {
        let closes = letter == '"' && !escaped;
        escaped = letter == '\\' && !escaped;
        closes
    });
    closer.map_or(text.len(), |(at, _)| at + 1)
}
