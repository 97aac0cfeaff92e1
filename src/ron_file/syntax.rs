//! RON's errors, put into words that say how to put them right.

use std::ops::Range;

use ron::Error;

use super::{patched_text::PatchedText, tokens::Tokens};

pub struct Fault {
    pub span: Range<usize>,
    pub message: String,
    pub help: String,
}

impl Fault {
    fn new(span: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
            help: help.into(),
        }
    }
}

/// How some words and fields are written, such as `Turn(3)`. Each begins with its word.
pub type Examples = &'static [&'static str];

/// The likeliest cause of an error that the parser met at `span`.
pub fn explain(error: &Error, span: Range<usize>, file: &PatchedText, examples: Examples) -> Fault {
    let tokens = file.tokens();
    let next = file.token_from(span.end);
    let last = file.token_from(span.end.saturating_sub(1));
    let fault = fault_in_file(&tokens)
        .or_else(|| fault_in_structure(error, span.clone()))
        .or_else(|| fault_in_punctuation(error, tokens.token(next), tokens.span(next)))
        .or_else(|| fault_in_number(error, tokens.token(last), tokens.span(last)))
        .or_else(|| fault_in_form(error, &tokens, next, examples));
    fault.unwrap_or_else(|| {
        let help = "look for a missing comma, bracket or quote here or just before";
        Fault::new(span, error.to_string(), help)
    })
}

/// What explains any error, wherever the parser met it.
fn fault_in_file(tokens: &Tokens) -> Option<Fault> {
    if tokens.count() == 0 {
        return Some(Fault::new(0..0, "the file is empty", ""));
    }
    if tokens.token(1) == "\"hexreel_save\"" {
        return Some(Fault::new(
            tokens.span(1),
            "this is a saved game",
            "`hexreel show` and `hexreel play` take one",
        ));
    }
    let curly_quote = (0..tokens.count()).find(|&index| is_curly_quote(tokens.token(index)))?;
    Some(Fault::new(
        tokens.span(curly_quote),
        "curly quotes cannot enclose text",
        "use straight quotes: \"",
    ))
}

fn is_curly_quote(token: &str) -> bool {
    matches!(token, "“" | "”" | "„" | "‘" | "’")
}

fn fault_in_structure(error: &Error, span: Range<usize>) -> Option<Fault> {
    let fault = match error {
        Error::MissingStructField { field, .. } => Fault::new(
            span,
            format!("`{field}` is missing"),
            "add it inside these brackets",
        ),
        Error::DuplicateStructField { field, .. } => {
            Fault::new(span, format!("`{field}` is given twice"), "remove one")
        }
        Error::Message(message) => Fault::new(span, message, ""),
        Error::ExceededRecursionLimit => Fault::new(
            span,
            "the brackets are nested too deeply",
            "look for ones that are not closed",
        ),
        _ => return None,
    };
    Some(fault)
}

/// The wrong quotes or brackets, in the token that the parser would have read next.
fn fault_in_punctuation(error: &Error, token: &str, span: Range<usize>) -> Option<Fault> {
    let fault = match error {
        Error::ExpectedString if token == "'" => Fault::new(
            span,
            "single quotes cannot enclose text",
            "use double quotes: \"",
        ),
        Error::ExpectedString if token.starts_with(char::is_alphanumeric) => Fault::new(
            span,
            "this is text, and needs quotes",
            format!("write \"{token}\""),
        ),
        Error::ExpectedIdentifier | Error::ExpectedInteger | Error::ExpectedBoolean
            if token.starts_with('"') =>
        {
            let help = format!("write {}", token.trim_matches('"'));
            Fault::new(span, "this is not text, and takes no quotes", help)
        }
        Error::ExpectedBoolean => Fault::new(
            span,
            "this is neither `true` nor `false`",
            "write one of them",
        ),
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_)
            if matches!(token, "[" | "{") =>
        {
            Fault::new(span, "this takes round brackets", "write ( and )")
        }
        Error::ExpectedArray if matches!(token, "(" | "{") => {
            Fault::new(span, "this is a list", "put it between [ and ]")
        }
        _ => return None,
    };
    Some(fault)
}

/// A number that does not fit its field, in the token that the parser read last.
fn fault_in_number(error: &Error, token: &str, span: Range<usize>) -> Option<Fault> {
    if token.parse::<f64>().is_err() {
        return None;
    }
    if token.contains('.') {
        return Some(Fault::new(span, "this is not a whole number", "round it"));
    }
    match error {
        Error::IntegerOutOfBounds | Error::InvalidValueForType { .. } => {
            let message = if token.starts_with('-') {
                format!("the number {token} is below 0")
            } else {
                format!("the number {token} is too large")
            };
            let help = "docs/scenarios.md gives each field's range";
            Some(Fault::new(span, message, help))
        }
        _ => None,
    }
}

/// Too many or too few values for a word, or the wrong ones, where an example can show the right.
fn fault_in_form(error: &Error, tokens: &Tokens, next: usize, examples: Examples) -> Option<Fault> {
    let before = next.checked_sub(1)?;
    let lacks_brackets = matches!(error, Error::ExpectedStructLike);
    let field = before.checked_sub(1).filter(|&key| tokens.is_key(key));
    let bracket = tokens.bracket_around(next);
    // With fields between its brackets, a word is the name of a struct.
    let owner = bracket.filter(|&bracket| !tokens.is_key(bracket + 1));
    let owner = owner.and_then(|bracket| bracket.checked_sub(1));
    [lacks_brackets.then_some(before), field, owner]
        .into_iter()
        .flatten()
        .find_map(|index| {
            let word = tokens.token(index);
            let mut examples = examples.iter();
            let example =
                examples.find(|example| example.split(['(', ':']).next() == Some(word))?;
            Some(Fault::new(
                tokens.span(index),
                format!("what follows `{word}` is not what it takes"),
                format!("write it like {example}"),
            ))
        })
}
