//! Reads a RON file forgivingly, and collects what is wrong with it.

use std::{
    fmt::Display,
    ops::{Range, RangeInclusive},
};

use ron::{Error, extensions::Extensions};
use serde::de::DeserializeOwned;

use super::{Excerpt, Problem, Problems, Severity, Source, Spot, closest, layout::flowed, outline::Outline, suggest};
use crate::fonts;

/// More than this would bury the first ones, and each costs a pass over the file.
const MOST_PROBLEMS: usize = 50;

pub struct Reader {
    text: String,
    problems: Problems,
    failed: bool,
}

impl Reader {
    pub fn new(Source { name, text }: Source) -> Self {
        let mut reader = Self { text, problems: Problems { file: name, list: Vec::new() }, failed: false };
        let is_blank = |outline: &Outline, index| {
            outline
                .token(index)
                .chars()
                .all(|letter| letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}'))
        };
        reader.replace_tokens(is_blank, " ");
        reader
    }

    /// The text of the value at a spot, before the file is parsed.
    pub fn peek(&self, spot: &Spot) -> Option<&str> {
        let (span, exact) = Outline::new(&self.text).locate(spot);
        exact.then(|| &self.text[span])
    }

    /// Parses the file. A name in another letter case is accepted. A misspelt one is reported and then read as what
    /// it resembles, so that the errors after it are found too.
    pub fn parse<T: DeserializeOwned>(&mut self) -> Option<T> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        for _ in 0..MOST_PROBLEMS * 4 {
            let error = match options.from_str(&self.text) {
                Ok(value) => return Some(value),
                Err(error) => error,
            };
            let span = self.offset(error.span.start)..self.offset(error.span.end);
            let (what, found, expected) = match &error.code {
                Error::NoSuchEnumVariant { expected, found, .. } => ("word", found, expected.to_vec()),
                Error::NoSuchStructField { expected, found, .. } => ("field", found, expected.to_vec()),
                Error::ExpectedDifferentStructName { expected, found } => ("name", found, vec![*expected]),
                other => return self.explain(other, span),
            };
            let outline = Outline::new(&self.text);
            let is_culprit = |&index: &usize| outline.tokens[index].start < span.end && outline.token(index) == found;
            let Some(index) = (0..outline.tokens.len()).rfind(is_culprit) else {
                return self.explain(&error.code, span);
            };
            let word = outline.tokens[index].clone();
            let squeezed = |name: &str| name.replace('_', "").to_lowercase();
            if let Some(proper) = expected.iter().find(|name| squeezed(name) == squeezed(found)) {
                // Every like slip is mended at once, but `hq` the field is not `Hq` the kind, nor either a map key.
                let is_key = outline.token(index + 1) == ":";
                let is_like = |outline: &Outline, other| {
                    let same_role = (outline.token(other + 1) == ":") == is_key && !(is_key && what == "word");
                    other == index || (outline.token(other) == found && same_role)
                };
                self.replace_tokens(is_like, proper);
                continue;
            }
            self.note(Severity::Error, word.clone(), format!("unknown {what} `{found}`"), suggest(found, &expected));
            self.text.replace_range(word, closest(found, expected)?);
        }
        self.note(Severity::Error, 0..0, "too many mistakes to go on".to_owned(), String::new());
        None
    }

    fn explain<T>(&mut self, error: &Error, span: Range<usize>) -> Option<T> {
        let outline = Outline::new(&self.text);
        let curly = (0..outline.tokens.len()).find(|&index| matches!(outline.token(index), "“" | "”" | "„"));
        let (span, message, mend) = match (error, curly) {
            _ if outline.tokens.is_empty() => (0..0, "the file is empty".to_owned(), ""),
            (_, Some(index)) => (
                outline.tokens[index].clone(),
                "curly quotes cannot enclose text".to_owned(),
                "use straight quotes: \"",
            ),
            (Error::MissingStructField { field, .. }, _) => {
                (span, format!("`{field}` is missing"), "add it inside these brackets")
            }
            (Error::DuplicateStructField { field, .. }, _) => (span, format!("`{field}` is given twice"), "remove one"),
            (Error::Message(message), _) => (span, message.clone(), ""),
            (Error::IntegerOutOfBounds | Error::InvalidValueForType { .. }, _) => {
                (span, error.to_string(), "check this value against the reference")
            }
            _ => (span, error.to_string(), "look for a missing comma, bracket or quote here or just before"),
        };
        self.note(Severity::Error, span, message, mend.to_owned());
        None
    }

    fn replace_tokens(&mut self, matches: impl Fn(&Outline, usize) -> bool, replacement: &str) {
        let (outline, mut mended, mut copied) = (Outline::new(&self.text), String::with_capacity(self.text.len()), 0);
        for span in
            (0..outline.tokens.len()).filter(|&index| matches(&outline, index)).map(|index| &outline.tokens[index])
        {
            mended.extend([&self.text[copied..span.start], replacement]);
            copied = span.end;
        }
        self.text = mended + &self.text[copied..];
    }

    fn offset(&self, position: ron::error::Position) -> usize {
        let line_start: usize =
            self.text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
        let within = self.text[line_start..].char_indices().nth(position.col.saturating_sub(1));
        within.map_or(self.text.len(), |(offset, _)| line_start + offset)
    }

    fn note(&mut self, severity: Severity, span: Range<usize>, message: String, mend: String) {
        self.failed |= severity == Severity::Error;
        self.problems.list.push(Problem { severity, message, mend, excerpt: Some(Excerpt::new(&self.text, span)) });
    }

    fn note_at(&mut self, severity: Severity, spot: &Spot, message: String, mend: String) {
        let is_first_error = severity == Severity::Error && !self.failed;
        if self.problems.list.len() < MOST_PROBLEMS || is_first_error {
            let (span, _) = Outline::new(&self.text).locate(spot);
            self.note(severity, span, message, mend);
        }
    }

    pub fn error(&mut self, spot: &Spot, message: impl Into<String>, mend: impl Into<String>) {
        self.note_at(Severity::Error, spot, message.into(), mend.into());
    }

    pub fn warn(&mut self, spot: &Spot, message: impl Into<String>, mend: impl Into<String>) {
        self.note_at(Severity::Warning, spot, message.into(), mend.into());
    }

    /// Reports a field of `owner` that is out of range, and returns the nearest value that is not.
    pub fn in_range<N: Copy + Ord + Display>(
        &mut self,
        owner: &Spot,
        field: &str,
        value: N,
        range: RangeInclusive<N>,
    ) -> N {
        let (&least, &most) = (range.start(), range.end());
        if !range.contains(&value) {
            self.error(
                &owner.then(field),
                format!("`{field}` cannot be {value}"),
                format!("use a number from {least} to {most}"),
            );
        }
        value.clamp(least, most)
    }

    /// A name, on one line. Reports what a terminal or the window could not show as it is.
    pub fn text(&mut self, spot: &Spot, text: &str) -> String {
        if text.chars().any(|letter| letter.is_control() && !letter.is_whitespace()) {
            self.error(spot, "this text holds a control character", "remove it");
        } else if let Some(letter) = fonts::missing_glyph(text) {
            self.warn(spot, format!("the game's fonts have no {letter:?}"), "use Latin, Greek or Cyrillic letters");
        }
        text.replace(char::is_control, " ")
    }

    /// Text that may be wrapped in the file: a line break is a space, and a blank line starts a paragraph.
    pub fn prose(&mut self, spot: &Spot, text: &str) -> String {
        self.text(spot, text);
        flowed(text)
    }

    /// serde keeps the last of two equal keys in a map, and says nothing.
    pub fn refuse_repeated_keys(&mut self) {
        let outline = Outline::new(&self.text);
        let repeats: Vec<_> = outline
            .repeated_keys()
            .into_iter()
            .take(MOST_PROBLEMS)
            .map(|index| (outline.tokens[index].clone(), outline.token(index).to_owned()))
            .collect();
        for (span, key) in repeats {
            self.note(Severity::Error, span, format!("the key {key} is given twice"), "keep one".to_owned());
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failed
    }

    pub fn into_problems(mut self) -> Problems {
        self.problems.list.sort_by_key(|problem| problem.excerpt.as_ref().map(|excerpt| excerpt.line));
        self.problems
    }

    /// The value with any warnings, or all the problems if one is an error.
    pub fn finish<T>(self, value: Option<T>) -> Result<(T, Problems), Problems> {
        let problems = self.into_problems();
        match value {
            Some(value) if !problems.has_errors() => Ok((value, problems)),
            _ => Err(problems),
        }
    }
}
