//! Tables of which a scenario can override any part.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

/// A value that a scenario can override, in whole or in part.
pub trait Overridable {
    type Override: DeserializeOwned + Clone;

    fn apply(&mut self, change: Self::Override);
}

/// Declares values that an override replaces whole, and not part by part.
macro_rules! replaced_whole {
    ($($value:ty),*) => {$(
        impl Overridable for $value {
            type Override = Self;

            fn apply(&mut self, change: Self) {
                *self = change;
            }
        }
    )*};
}
pub(super) use replaced_whole;

replaced_whole!(u16, Option<u16>, bool, Vec<(u16, u16)>);

impl<K: Ord + Clone + DeserializeOwned, Row: Overridable> Overridable for BTreeMap<K, Row> {
    type Override = BTreeMap<K, Row::Override>;

    fn apply(&mut self, changes: Self::Override) {
        for (key, change) in changes {
            if let Some(row) = self.get_mut(&key) {
                row.apply(change);
            }
        }
    }
}

/// For each `Table / Override { fields }`, declares the table, and a struct for overriding it in
/// which every field is optional.
macro_rules! tables {
    ($($table:ident / $overrides:ident { $($field:ident: $value:ty),* $(,)? })*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub struct $table {
            $(pub $field: $value),*
        }

        #[derive(Clone, Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $overrides {
            $(pub $field: Option<<$value as Overridable>::Override>),*
        }

        impl Overridable for $table {
            type Override = $overrides;

            fn apply(&mut self, change: $overrides) {
                $(if let Some(value) = change.$field {
                    self.$field.apply(value);
                })*
            }
        }
    )*};
}
pub(super) use tables;
