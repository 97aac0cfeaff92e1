//! Sets one field deep in a RON value, and leaves the others as they are.

use super::{tidy::Node, tokens::Tokens, unknown_name::normalised};

/// `text`, which must be well-formed, with the field at `path` set to `value` or else removed. A
/// struct that is left with no fields is removed too.
pub fn with_field(text: &str, path: &[&str], value: Option<&str>) -> String {
    let mut tree = Node::parse(&Tokens::new(text), &mut 0);
    let value = value.map(|value| Node::parse(&Tokens::new(value), &mut 0));
    set(&mut tree, path, value);
    tree.on_one_line()
}

fn set<'a>(parent: &mut Node<'a>, path: &[&'a str], value: Option<Node<'a>>) {
    let Some((&key, rest)) = path.split_first() else {
        return;
    };
    if parent.opening_bracket.is_empty() {
        parent.head = "";
        parent.opening_bracket = "(";
        parent.closing_bracket = ")";
    }
    let fields = &mut parent.children;
    let is_wanted = |field: &Node| normalised(field.key) == normalised(key);
    let index = fields.iter().position(is_wanted).unwrap_or(fields.len());
    let mut field = if index < fields.len() {
        fields.remove(index)
    } else {
        Node::default()
    };
    let replacement = if rest.is_empty() {
        value
    } else {
        set(&mut field, rest, value);
        (!field.children.is_empty()).then_some(field)
    };
    if let Some(mut replacement) = replacement {
        replacement.key = key;
        fields.insert(index, replacement);
    }
}
