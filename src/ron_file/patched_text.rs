//! A text whose slips are mended as it is read, and which still quotes what its author wrote.

use std::{ops::Range, sync::Arc};

use super::{problem::Excerpt, tokens::Tokens};

pub struct PatchedText {
    written: Arc<str>,
    pub text: String,
    tokens: Vec<Range<usize>>,
    /// Where each token stood in what was written.
    origins: Vec<Range<usize>>,
}

impl PatchedText {
    pub fn new(text: String) -> Self {
        let tokens = Tokens::new(&text).tokens.into_owned();
        Self {
            written: text.as_str().into(),
            text,
            origins: tokens.clone(),
            tokens,
        }
    }

    pub fn tokens(&self) -> Tokens<'_> {
        Tokens::known(&self.text, &self.tokens)
    }

    /// Puts a word in the place of some tokens, or with none, takes them out.
    pub fn replace(&mut self, matches: impl Fn(&Tokens, usize) -> bool, word: Option<&str>) {
        let (mut text, mut tokens, mut origins, mut copied) =
            (String::new(), Vec::new(), Vec::new(), 0);
        let before = self.tokens();
        for (index, span) in self.tokens.iter().enumerate() {
            let token = if matches(&before, index) {
                word
            } else {
                Some(before.token(index))
            };
            text.extend([&self.text[copied..span.start], token.unwrap_or(" ")]);
            copied = span.end;
            if let Some(token) = token {
                tokens.push(text.len() - token.len()..text.len());
                origins.push(self.origins[index].clone());
            }
        }
        (self.text, self.tokens, self.origins) = (text + &self.text[copied..], tokens, origins);
    }

    /// The first token that ends after a place in the text, or else the last of all.
    pub fn token_from(&self, offset: usize) -> usize {
        self.tokens
            .partition_point(|token| token.end <= offset)
            .min(self.tokens.len().saturating_sub(1))
    }

    /// What was written for the tokens in a span of the text.
    pub fn excerpt(&self, span: Range<usize>) -> Excerpt {
        let first = self.token_from(span.start);
        let last = self
            .tokens
            .partition_point(|token| token.start < span.end)
            .saturating_sub(1)
            .max(first);
        let span = self
            .origins
            .get(first)
            .zip(self.origins.get(last))
            .map_or(0..0, |(first, last)| first.start..last.end);
        Excerpt::new(&self.written, span)
    }

    pub fn offset(&self, position: ron::error::Position) -> usize {
        let line_start: usize = self
            .text
            .split_inclusive('\n')
            .take(position.line.saturating_sub(1))
            .map(str::len)
            .sum();
        let within = self.text[line_start..]
            .char_indices()
            .nth(position.col.saturating_sub(1));
        within.map_or(self.text.len(), |(offset, _)| line_start + offset)
    }
}
