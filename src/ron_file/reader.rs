//! Reads a RON file forgivingly, and collects what is wrong with it.

use std::{
    fmt::Display,
    ops::{Range, RangeInclusive},
};

use ron::{Error, extensions::Extensions};
use serde::de::DeserializeOwned;

use super::{
    FieldPath, Problems, Source, closest,
    patched_text::PatchedText,
    problem::{Problem, Severity},
    suggest, syntax,
    tidy::flowed,
    tokens::Tokens,
};
use crate::fonts;

/// More than this would bury the first ones, and each costs a pass over the file.
const MOST_PROBLEMS: usize = 50;
/// Messages quote the file, and a word in it may be of any length.
const LONGEST_MESSAGE: usize = 400;

const AMERICAN: [(&str, &str); 4] = [
    ("defense", "defence"),
    ("armor", "armour"),
    ("color", "colour"),
    ("motorized", "motorised"),
];

pub struct Reader {
    file: PatchedText,
    problems: Problems,
    failed: bool,
    /// The problems of meaning, listed or not.
    found: usize,
}

/// A name without what may differ in the writing of it.
fn plain(name: &str) -> String {
    AMERICAN.into_iter().fold(
        name.replace('_', "").to_lowercase(),
        |name, (theirs, ours)| name.replace(theirs, ours),
    )
}

/// White space, and what looks like nothing at all.
pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}')
}

impl Reader {
    pub fn new(Source { name, text }: Source) -> Self {
        let mut file = PatchedText::new(text);
        file.replace(
            |tokens, index| tokens.token(index).chars().all(is_blank),
            None,
        );
        Self {
            file,
            problems: Problems {
                file: name,
                list: Vec::new(),
            },
            failed: false,
            found: 0,
        }
    }

    /// The text of the value at a spot, before the file is parsed.
    pub fn peek(&self, field_path: &FieldPath) -> Option<&str> {
        let (span, exact) = self.file.tokens().locate(field_path);
        exact.then(|| &self.file.text[span])
    }

    /// Parses the file. A name in another letter case or spelling is accepted. An unknown one is reported and then
    /// read as what it resembles, or passed over, so that the errors after it are found too.
    pub fn parse<T: DeserializeOwned>(&mut self) -> Option<T> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        for _ in 0..MOST_PROBLEMS * 4 {
            let error = match options.from_str(&self.file.text) {
                Ok(value) => return Some(value),
                Err(_) if self.problems.list.len() >= MOST_PROBLEMS => break,
                Err(error) => error,
            };
            let span = self.file.offset(error.span.start)..self.file.offset(error.span.end);
            let (tokens, next) = (self.file.tokens(), self.file.token_from(span.end));
            let named = |found: &str| (0..=next).rfind(|&index| tokens.token(index) == found);
            let slip = match &error.code {
                Error::NoSuchEnumVariant {
                    expected, found, ..
                } => named(found).map(|at| ("word", at, expected.to_vec())),
                Error::NoSuchStructField {
                    expected, found, ..
                } => named(found).map(|at| ("field", at, expected.to_vec())),
                Error::ExpectedDifferentStructName { expected, found } => {
                    named(found).map(|at| ("name", at, vec![*expected]))
                }
                Error::ExpectedBoolean if tokens.token(next).starts_with(char::is_alphabetic) => {
                    Some(("word", next, vec!["true", "false"]))
                }
                _ => None,
            };
            let Some((what, index, expected)) = slip else {
                let (span, message, mend) = syntax::explain(&error.code, span, &self.file);
                self.note(Severity::Error, span, message, mend);
                return None;
            };
            self.mend(what, index, &expected)?;
        }
        self.failed = true;
        self.problems.list.extend(
            Problems::about_file(&self.problems.file, "too many mistakes to go on".to_owned()).list,
        );
        None
    }

    /// Mends the token that is none of the `expected`, if reading can go on after it.
    fn mend(&mut self, what: &str, index: usize, expected: &[&str]) -> Option<()> {
        let tokens = self.file.tokens();
        let (found, span, is_key) = (
            tokens.token(index).to_owned(),
            tokens.tokens[index].clone(),
            tokens.token(index + 1) == ":",
        );
        let end = tokens.end_of(index) + usize::from(tokens.token(tokens.end_of(index)) == ",");
        if let Some(proper) = expected.iter().find(|name| plain(name) == plain(&found)) {
            // Every like slip is mended at once, but `hq` the field is not `Hq` the kind, nor either a map key.
            let is_like = |tokens: &Tokens, other| {
                let same_role =
                    (tokens.token(other + 1) == ":") == is_key && !(is_key && what == "word");
                other == index || (tokens.token(other) == found && same_role)
            };
            self.file.replace(is_like, Some(proper));
            return Some(());
        }
        self.note(
            Severity::Error,
            span,
            format!("unknown {what} `{found}`"),
            suggest(&found, expected.iter().copied()).into(),
        );
        match closest(&found, expected.iter().copied()) {
            None if is_key => self
                .file
                .replace(|_, other| (index..end).contains(&other), None),
            meant => self.file.replace(|_, other| other == index, Some(meant?)),
        }
        Some(())
    }

    fn note(&mut self, severity: Severity, span: Range<usize>, message: String, mend: String) {
        let cut = |text: String| match text.char_indices().nth(LONGEST_MESSAGE) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text,
        };
        let problem = Problem {
            severity,
            message: cut(message),
            mend: cut(mend),
            excerpt: Some(self.file.excerpt(span)),
        };
        self.failed |= severity == Severity::Error;
        // A fault in a named type is found once for each unit of it.
        if !self
            .problems
            .list
            .iter()
            .any(|other| other.repeats(&problem))
        {
            self.problems.list.push(problem);
        }
    }

    fn note_at(
        &mut self,
        severity: Severity,
        field_path: &FieldPath,
        message: impl Into<String>,
        mend: impl Into<String>,
    ) {
        let is_first_error = severity == Severity::Error && !self.failed;
        self.found += 1;
        if self.found <= MOST_PROBLEMS || is_first_error {
            let (span, _) = self.file.tokens().locate(field_path);
            self.note(severity, span, message.into(), mend.into());
        }
    }

    pub fn error(
        &mut self,
        field_path: &FieldPath,
        message: impl Into<String>,
        mend: impl Into<String>,
    ) {
        self.note_at(Severity::Error, field_path, message, mend);
    }

    pub fn warn(
        &mut self,
        field_path: &FieldPath,
        message: impl Into<String>,
        mend: impl Into<String>,
    ) {
        self.note_at(Severity::Warning, field_path, message, mend);
    }

    /// Reports a field of `owner` that is out of range, and returns the nearest value that is not.
    pub fn in_range<N: Copy + Ord + Display>(
        &mut self,
        owner: &FieldPath,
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
    pub fn text(&mut self, field_path: &FieldPath, text: &str) -> String {
        if text
            .chars()
            .any(|letter| letter.is_control() && !letter.is_whitespace())
        {
            self.error(
                field_path,
                "this text holds a control character",
                "remove it",
            );
        } else if let Some(letter) = fonts::missing_glyph(text) {
            self.warn(
                field_path,
                format!("the game's fonts have no {letter:?}"),
                "use Latin, Greek or Cyrillic letters",
            );
        }
        text.replace(char::is_control, " ")
    }

    /// An id is kept exactly as it is written, since other fields and files name it.
    pub fn id(&mut self, field_path: &FieldPath, id: &str, example: &str) -> String {
        if id.trim().is_empty() {
            self.error(
                field_path,
                "an id cannot be empty",
                format!("give it a short one, like {example:?}"),
            );
        } else if id.contains(char::is_control) {
            self.error(
                field_path,
                "an id cannot hold a tab, a line break or another control character",
                "remove it",
            );
        } else {
            self.text(field_path, id);
        }
        id.to_owned()
    }

    /// Text that may be wrapped in the file: a line break is a space, and a blank line starts a paragraph.
    pub fn prose(&mut self, field_path: &FieldPath, text: &str) -> String {
        self.text(field_path, text);
        flowed(text)
    }

    /// serde keeps the last of two equal keys in a map, and says nothing.
    pub fn refuse_repeated_keys(&mut self) {
        let tokens = self.file.tokens();
        let repeats: Vec<_> = tokens
            .repeated_keys()
            .into_iter()
            .take(MOST_PROBLEMS)
            .map(|index| (tokens.tokens[index].clone(), tokens.token(index).to_owned()))
            .collect();
        for (span, key) in repeats {
            self.note(
                Severity::Error,
                span,
                format!("the key {key} is given twice"),
                "keep one".to_owned(),
            );
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failed
    }

    pub fn into_problems(mut self) -> Problems {
        self.problems.list.sort_by_key(|problem| {
            problem
                .excerpt
                .as_ref()
                .map_or(usize::MAX, |excerpt| excerpt.line)
        });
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
