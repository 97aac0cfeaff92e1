//! A text that is corrected as it is read, and which still quotes what its author wrote.

use std::{ops::Range, sync::Arc};

use ron::error::Position;

use super::{
    problem::Excerpt,
    tokens::{Tokens, joined_span, token_spans},
};

pub struct PatchedText {
    original: Arc<str>,
    text: String,
    /// Where each token stands in `text`.
    spans: Vec<Range<usize>>,
    /// Where each of those tokens stood in `original`.
    original_spans: Vec<Range<usize>>,
}

impl PatchedText {
    pub fn new(text: String) -> Self {
        let spans = token_spans(&text);
        Self {
            original: text.as_str().into(),
            text,
            original_spans: spans.clone(),
            spans,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn tokens(&self) -> Tokens<'_> {
        Tokens::with_spans(&self.text, &self.spans)
    }

    /// Puts a word in the place of each token that `is_chosen` picks by its index.
    pub fn replace(&mut self, word: &str, is_chosen: impl Fn(&Tokens, usize) -> bool) {
        self.patch(Some(word), is_chosen);
    }

    pub fn remove(&mut self, is_chosen: impl Fn(&Tokens, usize) -> bool) {
        self.patch(None, is_chosen);
    }

    fn patch(&mut self, replacement: Option<&str>, is_chosen: impl Fn(&Tokens, usize) -> bool) {
        let tokens = self.tokens();
        let mut text = String::new();
        let mut spans = Vec::new();
        let mut original_spans = Vec::new();
        for index in 0..tokens.count() {
            text.push_str(tokens.gap_before(index));
            let token = if is_chosen(&tokens, index) {
                replacement
            } else {
                Some(tokens.token(index))
            };
            match token {
                Some(token) => {
                    spans.push(text.len()..text.len() + token.len());
                    original_spans.push(self.original_spans[index].clone());
                    text.push_str(token);
                }
                // A space keeps its neighbours from running together.
                None => text.push(' '),
            }
        }
        text.push_str(tokens.gap_before(tokens.count()));
        self.text = text;
        self.spans = spans;
        self.original_spans = original_spans;
    }

    /// The first token that ends after an offset in the text, or else the last of all.
    pub fn token_from(&self, offset: usize) -> usize {
        self.spans
            .partition_point(|span| span.end <= offset)
            .min(self.spans.len().saturating_sub(1))
    }

    /// What the author wrote for the tokens in a span of the patched text.
    pub fn excerpt(&self, span: Range<usize>) -> Excerpt {
        let first = self.token_from(span.start);
        let end = self.spans.partition_point(|token| token.start < span.end);
        let last = end.saturating_sub(1).max(first);
        Excerpt::new(
            &self.original,
            joined_span(&self.original_spans, first, last),
        )
    }

    /// The byte at a line and column, both counted from 1.
    pub fn offset(&self, position: Position) -> usize {
        let lines_above = self
            .text
            .split_inclusive('\n')
            .take(position.line.saturating_sub(1));
        let line_start: usize = lines_above.map(str::len).sum();
        let mut letters = self.text[line_start..].char_indices();
        match letters.nth(position.col.saturating_sub(1)) {
            Some((offset, _)) => line_start + offset,
            None => self.text.len(),
        }
    }
}
