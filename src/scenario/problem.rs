//! Errors and warnings about a file, shown as a compiler would show them.

use std::{fmt, ops::Range};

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

/// The line that a problem is on, and the bytes of it that are at fault.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub line: usize,
    text: String,
    span: Range<usize>,
}

impl Excerpt {
    pub fn new(text: &str, span: Range<usize>) -> Self {
        let start = text[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
        let end = text[span.start..].find('\n').map_or(text.len(), |newline| span.start + newline);
        let line = text[..start].matches('\n').count() + 1;
        Self {
            line,
            text: text[start..end].to_owned(),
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
        Self { file: file.to_owned(), list: vec![problem] }
    }

    pub fn has_errors(&self) -> bool {
        self.list.iter().any(|problem| problem.severity == Severity::Error)
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rendered = self.list.iter().map(|Problem { severity, message, mend, excerpt }| {
            let level = if *severity == Severity::Error { Level::ERROR } else { Level::WARNING };
            let snippet = excerpt.iter().map(|Excerpt { line, text, span }| {
                Snippet::source(text)
                    .line_start(*line)
                    .path(&self.file)
                    .annotation(AnnotationKind::Primary.span(span.clone()))
            });
            let help = (!mend.is_empty()).then(|| Level::HELP.message(mend));
            Renderer::plain().render(&[level.primary_title(message).elements(snippet).elements(help)])
        });
        f.write_str(&rendered.collect::<Vec<_>>().join("\n\n"))
    }
}

/// The candidate that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored = candidates
        .into_iter()
        .map(|candidate| (strsim::normalized_damerau_levenshtein(&word, &candidate.to_lowercase()), candidate));
    scored
        .filter(|&(likeness, _)| likeness >= 0.6)
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .map(|(_, candidate)| candidate)
}

/// "did you mean", or else the choices.
pub fn suggest(word: &str, candidates: &[&str]) -> String {
    const MOST_LISTED: usize = 24;
    match closest(word, candidates.iter().copied()) {
        Some(candidate) => format!("did you mean `{candidate}`?"),
        None if candidates.is_empty() => "remove it".to_owned(),
        None => format!("use one of: {}", candidates[..candidates.len().min(MOST_LISTED)].join(", ")),
    }
}
