//! What to write in place of a word that is not known.

/// Longer words are not compared, since comparing takes the product of two lengths.
const LONGEST_WORD: usize = 120;
/// On a scale where 1 is the same word.
const LEAST_SIMILARITY: f64 = 0.6;
const MOST_LISTED: usize = 24;

/// The candidate that `word` is most likely a misspelling of. Of equals, it is the last.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_lowercase();
    let mut best = None;
    let mut best_similarity = LEAST_SIMILARITY;
    for candidate in candidates {
        if candidate.len() > LONGEST_WORD {
            continue;
        }
        let similarity = strsim::normalized_damerau_levenshtein(&word, &candidate.to_lowercase());
        if similarity >= best_similarity {
            best = Some(candidate);
            best_similarity = similarity;
        }
    }
    best
}

/// "did you mean", or else the choices. The search is slow and most of a long list of problems is
/// never shown, so it waits until this is turned into a `String`.
pub struct Suggestion<'a, Candidates> {
    word: &'a str,
    candidates: Candidates,
}

pub fn suggest<'a, Candidates>(word: &'a str, candidates: Candidates) -> Suggestion<'a, Candidates>
where
    Candidates: Iterator<Item = &'a str> + Clone,
{
    Suggestion { word, candidates }
}

impl<'a, Candidates> From<Suggestion<'a, Candidates>> for String
where
    Candidates: Iterator<Item = &'a str> + Clone,
{
    fn from(suggestion: Suggestion<'a, Candidates>) -> Self {
        match closest(suggestion.word, suggestion.candidates.clone()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => one_of(suggestion.candidates),
        }
    }
}

pub fn one_of<'a>(choices: impl Iterator<Item = &'a str>) -> String {
    let listed: Vec<&str> = choices.take(MOST_LISTED).collect();
    if listed.is_empty() {
        "remove it".to_owned()
    } else {
        format!("use one of: {}", listed.join(", "))
    }
}
