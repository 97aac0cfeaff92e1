//! Parts of a long text that are kept without being copied.

use std::{fmt, ops::Range, sync::Arc};

/// A part of a text. It keeps the whole alive.
#[derive(Clone)]
pub(super) struct SharedText {
    whole: Arc<String>,
    span: Range<usize>,
}

impl SharedText {
    pub(super) fn as_str(&self) -> &str {
        &self.whole[self.span.clone()]
    }

    /// `part` must be borrowed from this text.
    pub(super) fn share(&self, part: &str) -> Self {
        let start = part.as_ptr().addr() - self.whole.as_ptr().addr();
        Self {
            whole: self.whole.clone(),
            span: start..start + part.len(),
        }
    }
}

impl From<String> for SharedText {
    fn from(whole: String) -> Self {
        Self {
            span: 0..whole.len(),
            whole: Arc::new(whole),
        }
    }
}

impl fmt::Debug for SharedText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
