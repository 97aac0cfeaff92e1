//! One rule set's weights as a list of names and numbers, whatever fields their struct has.

use std::path::Path;

use serde_json::{Map, Value};

use super::Fallible;
use crate::{ai::Weights, ron_file::Source, scenario::file::Rules};

#[derive(Clone)]
pub struct Weight {
    pub name: String,
    pub value: f64,
}

/// The weights that ship, with those of one rule set from a file.
pub fn read(path: &Path, rules: Rules) -> Fallible<Weights> {
    let text = Source::read(path)?.text;
    let in_file = |error| format!("{}:{error}", path.display());
    let mut weights = Weights::standard().clone();
    match rules {
        Rules::Wego => weights.wego = ron::from_str(&text).map_err(in_file)?,
        Rules::Reactive => weights.reactive = ron::from_str(&text).map_err(in_file)?,
    }
    Ok(weights)
}

/// In the order of the struct's fields.
pub fn list(weights: &Weights, rules: Rules) -> Fallible<Vec<Weight>> {
    let fields = match rules {
        Rules::Wego => serde_json::to_value(&weights.wego)?,
        Rules::Reactive => serde_json::to_value(&weights.reactive)?,
    };
    let mut list = Vec::new();
    for (name, value) in serde_json::from_value::<Map<String, Value>>(fields)? {
        match value.as_f64() {
            Some(value) if value > 0.0 => list.push(Weight { name, value }),
            _ => return Err(format!("{name} must be a positive number, and is {value}").into()),
        }
    }
    Ok(list)
}

/// The weights that ship, with those of one rule set from a list.
pub fn gather(list: &[Weight], rules: Rules) -> Fallible<Weights> {
    let fields: Value = list.iter().map(|it| (&it.name, it.value)).collect();
    let mut weights = Weights::standard().clone();
    match rules {
        Rules::Wego => weights.wego = serde_json::from_value(fields)?,
        Rules::Reactive => weights.reactive = serde_json::from_value(fields)?,
    }
    Ok(weights)
}

/// As a file, at three significant digits.
pub fn text(list: &[Weight]) -> String {
    let mut text = "(\n".to_owned();
    for Weight { name, value } in list {
        let rounded: f64 = format!("{value:.2e}").parse().unwrap_or(*value);
        text += &format!("    {name}: {rounded:?},\n");
    }
    text + ")\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_are_written_in_order_at_three_significant_digits() {
        let list = [("zone", 1234.5), ("air", 0.012_345), ("guns", 2.0)];
        let list = list.map(|(name, value)| Weight {
            name: name.to_owned(),
            value,
        });
        let written = "(\n    zone: 1230.0,\n    air: 0.0123,\n    guns: 2.0,\n)\n";
        assert_eq!(text(&list), written);
    }

    #[test]
    fn a_changed_list_changes_the_weights() {
        for rules in [Rules::Wego, Rules::Reactive] {
            let mut changed = list(Weights::standard(), rules).unwrap();
            changed[0].value = 0.625;
            let weights = gather(&changed, rules).unwrap();
            assert_eq!(list(&weights, rules).unwrap()[0].value, 0.625);
        }
    }
}
