//! RON's errors, put into words that say how to mend them.

use std::ops::Range;

use ron::Error;

use super::patched_text::PatchedText;

/// Where a fault is, what it is, and how to mend it.
pub fn explain(
    error: &Error,
    span: Range<usize>,
    file: &PatchedText,
) -> (Range<usize>, String, String) {
    let tokens = file.tokens();
    let at = |index: usize, message: &str, mend: &str| {
        (
            tokens.tokens.get(index).cloned().unwrap_or_default(),
            message.to_owned(),
            mend.to_owned(),
        )
    };
    if tokens.tokens.is_empty() {
        return at(0, "the file is empty", "");
    }
    if tokens.token(1) == "\"hexreel_save\"" {
        return at(
            1,
            "this is a saved game",
            "`hexreel show` and `hexreel play` take one",
        );
    }
    if let Some(index) = (0..tokens.tokens.len())
        .find(|&index| matches!(tokens.token(index), "“" | "”" | "„" | "‘" | "’"))
    {
        return at(
            index,
            "curly quotes cannot enclose text",
            "use straight quotes: \"",
        );
    }
    let (next, last) = (
        file.token_from(span.end),
        file.token_from(span.end.saturating_sub(1)),
    );
    let (word, is_number) = (tokens.token(next), |index| {
        tokens.token(index).parse::<f64>().is_ok()
    });
    let with = |message: String, mend: &str| (span.clone(), message, mend.to_owned());
    match error {
        Error::MissingStructField { field, .. } => with(
            format!("`{field}` is missing"),
            "add it inside these brackets",
        ),
        Error::DuplicateStructField { field, .. } => {
            with(format!("`{field}` is given twice"), "remove one")
        }
        Error::Message(message) => with(message.clone(), ""),
        Error::ExceededRecursionLimit => with(
            "the brackets are nested too deeply".to_owned(),
            "look for ones that are not closed",
        ),
        Error::ExpectedString if word == "'" => at(
            next,
            "single quotes cannot enclose text",
            "use double quotes: \"",
        ),
        Error::ExpectedString if word.starts_with(char::is_alphanumeric) => at(
            next,
            "this is text, and needs quotes",
            &format!("write \"{word}\""),
        ),
        Error::ExpectedIdentifier | Error::ExpectedInteger | Error::ExpectedBoolean
            if word.starts_with('"') =>
        {
            at(
                next,
                "this is not text, and takes no quotes",
                &format!("write {}", word.trim_matches('"')),
            )
        }
        Error::ExpectedBoolean => at(
            next,
            "this is neither `true` nor `false`",
            "write one of them",
        ),
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_)
            if matches!(word, "[" | "{") =>
        {
            at(next, "this takes round brackets", "write ( and )")
        }
        Error::ExpectedArray if matches!(word, "(" | "{") => {
            at(next, "this is a list", "put it between [ and ]")
        }
        _ if is_number(last) && tokens.token(last).contains('.') => {
            at(last, "this is not a whole number", "round it")
        }
        Error::IntegerOutOfBounds | Error::InvalidValueForType { .. } if is_number(last) => {
            let excess = if tokens.token(last).starts_with('-') {
                "is below 0"
            } else {
                "is too large"
            };
            at(
                last,
                &format!("the number {} {excess}", tokens.token(last)),
                "docs/scenarios.md gives each field's range",
            )
        }
        _ => with(
            error.to_string(),
            "look for a missing comma, bracket or quote here or just before",
        ),
    }
}
