//! Errors and warnings about a file, shown as a compiler would show them.

use std::{fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    pub mend: String,
    pub excerpt: Option<Excerpt>,
}

impl Problem {
    pub(super) fn repeats(&self, other: &Self) -> bool {
        let place = |problem: &Self| {
            problem
                .excerpt
                .as_ref()
                .map(|excerpt| (excerpt.line, excerpt.span.clone()))
        };
        self.message == other.message && place(self) == place(other)
    }
}

/// The line that a problem is on, and the bytes of it that are at fault.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub line: usize,
    /// Shared, since a whole file may be one line.
    file: Arc<str>,
    quoted: Range<usize>,
    span: Range<usize>,
}

impl Excerpt {
    pub fn new(file: &Arc<str>, span: Range<usize>) -> Self {
        const MOST_QUOTED: usize = 400;
        let start = file[..span.start]
            .rfind('\n')
            .map_or(0, |newline| newline + 1);
        let end = file[span.start..]
            .find('\n')
            .map_or(file.len(), |newline| span.start + newline);
        let end = end.min(file.floor_char_boundary(span.start + MOST_QUOTED));
        Self {
            line: file[..start].matches('\n').count() + 1,
            file: file.clone(),
            quoted: start..end,
            span: span.start - start..span.end.clamp(span.start, end) - start,
        }
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub struct Problems {
    pub file: String,
    pub list: Vec<Problem>,
}

impl Problems {
    /// An error about a file as a whole.
    pub fn about_file(file: &str, message: String) -> Self {
        let problem = Problem {
            severity: Severity::Error,
            message: format!("{file}: {message}"),
            mend: String::new(),
            excerpt: None,
        };
        Self {
            file: file.to_owned(),
            list: vec![problem],
        }
    }

    pub fn has_errors(&self) -> bool {
        self.list
            .iter()
            .any(|problem| problem.severity == Severity::Error)
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rendered = self.list.iter().map(
            |Problem {
                 severity,
                 message,
                 mend,
                 excerpt,
             }| {
                let level = if *severity == Severity::Error {
                    Level::ERROR
                } else {
                    Level::WARNING
                };
                let snippet = excerpt.iter().map(
                    |Excerpt {
                         line,
                         file,
                         quoted,
                         span,
                     }| {
                        Snippet::source(&file[quoted.clone()])
                            .line_start(*line)
                            .path(&self.file)
                            .annotation(AnnotationKind::Primary.span(span.clone()))
                    },
                );
                let help = (!mend.is_empty()).then(|| Level::HELP.message(mend));
                Renderer::plain().render(&[level
                    .primary_title(message)
                    .elements(snippet)
                    .elements(help)])
            },
        );
        f.write_str(&rendered.collect::<Vec<_>>().join("\n\n"))
    }
}

/// The candidate that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes the product of two lengths.
    const LONGEST_WORD: usize = 120;
    let word = Some(word)
        .filter(|word| word.len() <= LONGEST_WORD)?
        .to_lowercase();
    let scored = candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= LONGEST_WORD)
        .map(|candidate| {
            (
                strsim::normalized_damerau_levenshtein(&word, &candidate.to_lowercase()),
                candidate,
            )
        });
    scored
        .filter(|&(likeness, _)| likeness >= 0.6)
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .map(|(_, candidate)| candidate)
}

/// "did you mean", or else the choices. It is worked out only if it is shown.
pub struct Suggestion<'a, Candidates>(&'a str, Candidates);

pub fn suggest<'a, Candidates: Iterator<Item = &'a str> + Clone>(
    word: &'a str,
    candidates: Candidates,
) -> Suggestion<'a, Candidates> {
    Suggestion(word, candidates)
}

impl<'a, Candidates: Iterator<Item = &'a str> + Clone> From<Suggestion<'a, Candidates>> for String {
    fn from(Suggestion(word, candidates): Suggestion<'a, Candidates>) -> Self {
        closest(word, candidates.clone()).map_or_else(
            || one_of(candidates),
            |meant| format!("did you mean `{meant}`?"),
        )
    }
}

pub fn one_of<'a>(choices: impl Iterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 24;
    match choices.take(MOST_LISTED).collect::<Vec<_>>() {
        listed if listed.is_empty() => "remove it".to_owned(),
        listed => format!("use one of: {}", listed.join(", ")),
    }
}
