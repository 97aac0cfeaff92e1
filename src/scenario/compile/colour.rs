//! Colours, which a file writes as "#RRGGBB".

use crate::ron_file::{FieldPath, Reader};

impl Reader {
    /// The colour that a field of `owner` gives, if it gives a sound one.
    pub(super) fn colour(
        &mut self,
        owner: &FieldPath,
        field: &str,
        text: Option<&str>,
    ) -> Option<[u8; 3]> {
        let text = text?;
        let colour = parse(text);
        if colour.is_none() {
            self.error(
                &owner.then(field),
                format!("{text:?} is not a colour"),
                "write it like \"#3a6cb8\"",
            );
        }
        colour
    }
}

fn parse(text: &str) -> Option<[u8; 3]> {
    let digits = text.trim().trim_start_matches('#');
    // `from_str_radix` would take a sign.
    if digits.len() != 6 || digits.starts_with('+') {
        return None;
    }
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}
