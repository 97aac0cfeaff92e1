//! Lays a scenario's RON out as a careful author would, and carries the comments of an earlier text
//! over to it.

use super::tokens::Tokens;

pub(super) const WIDTH: usize = 120;
pub(super) const INDENT: &str = "    ";
/// An entry longer than this, with its indent, puts its neighbours on lines of their own.
const LONGEST_INLINE_ENTRY: usize = WIDTH - 24;
/// For the ", " before an entry, and a bracket and a comma after it.
const ROOM_FOR_PUNCTUATION: usize = 4;

const ROOT_NAME: &str = "Scenario";
/// The fields that hold a line for each row of the map.
const GRIDS: [&str; 2] = ["rows", "heights"];
/// The field in which `None` and an empty list mean something, and are kept.
const TABLES: &str = "tables";
/// The fields that are written even when they are empty.
const REQUIRED: [&str; 9] = [
    "date", "name", "id", "rows", "units", "text", "then", "at", "hexes",
];

pub struct Tidied {
    pub text: String,
    /// Whether every comment of the earlier text found a place.
    pub keeps_comments: bool,
}

/// `compact` without its empty fields, and with the comments of `earlier`. Both must be
/// well-formed.
pub fn tidy(compact: &str, earlier: &str) -> Tidied {
    let earlier = Tokens::new(earlier);
    let mut tree = Node::parse(&Tokens::new(compact), &mut 0);
    tree.head = ROOT_NAME;
    tree.remove_comments();
    tree.remove_empty_fields();
    tree.copy_comments(&Node::parse(&earlier, &mut 0));

    let mut text = String::new();
    tree.write(0, &mut text);
    let keeps_comments = (0..=earlier.count())
        .flat_map(|index| earlier.gap_before(index).lines())
        .all(|comment| text.contains(comment.trim()));
    Tidied {
        text,
        keeps_comments,
    }
}

/// The comments in the gap before a token.
struct Gap<'a> {
    /// At the end of the line of the value before.
    trailing: Option<&'a str>,
    own_lines: Vec<&'a str>,
}

impl<'a> Gap<'a> {
    fn before(tokens: &Tokens<'a>, index: usize) -> Self {
        let mut lines = tokens.gap_before(index).lines().map(str::trim).peekable();
        let follows_a_value = index > 0 && !tokens.is_opening_bracket(index - 1);
        let trailing = lines.next_if(|line| follows_a_value && line.starts_with("//"));
        Self {
            trailing,
            own_lines: lines.filter(|line| !line.is_empty()).collect(),
        }
    }
}

/// A value with its key and the comments around it. A part that it lacks is empty.
#[derive(Default)]
pub(super) struct Node<'a> {
    pub key: &'a str,
    /// The whole of a plain value, or the name before a bracket.
    pub head: &'a str,
    pub opening_bracket: &'a str,
    pub children: Vec<Node<'a>>,
    pub closing_bracket: &'a str,
    comments_above: Vec<&'a str>,
    comment_beside: Option<&'a str>,
}

impl<'a> Node<'a> {
    /// Reads the entry that starts at the token `next`, and moves `next` past it.
    pub fn parse(tokens: &Tokens<'a>, next: &mut usize) -> Self {
        let comments_above = Gap::before(tokens, *next).own_lines;
        let mut key = "";
        if tokens.is_key(*next) {
            key = tokens.token(*next);
            *next += 2;
        }
        let value = Self::parse_value(tokens, next);
        if tokens.token(*next) == "," {
            *next += 1;
        }
        Self {
            key,
            comments_above,
            comment_beside: Gap::before(tokens, *next).trailing,
            ..value
        }
    }

    /// `Some(x)` is read as `x`.
    fn parse_value(tokens: &Tokens<'a>, next: &mut usize) -> Self {
        let mut node = Self::default();
        if !tokens.is_opening_bracket(*next) {
            node.head = tokens.token(*next);
            *next += 1;
        }
        if tokens.is_opening_bracket(*next) {
            node.opening_bracket = tokens.token(*next);
            *next += 1;
            while !tokens.is_end_of_entries(*next) {
                node.children.push(Self::parse(tokens, next));
            }
            node.closing_bracket = tokens.token(*next);
            *next += 1;
        }
        if node.head == "Some"
            && let Some(inner) = node.children.pop()
        {
            return inner;
        }
        node.hug_lone_list();
        node
    }

    /// Makes one pair of brackets of the two in `All([..])`, so that they take no more lines.
    fn hug_lone_list(&mut self) {
        if let [list] = &mut self.children[..]
            && !self.head.is_empty()
            && list.key.is_empty()
            && list.opening_bracket == "["
            && !list.children.is_empty()
        {
            self.children = std::mem::take(&mut list.children);
            self.opening_bracket = "([";
            self.closing_bracket = "])";
        }
    }

    fn remove_comments(&mut self) {
        self.comments_above.clear();
        self.comment_beside = None;
        for child in &mut self.children {
            child.remove_comments();
        }
    }

    fn remove_empty_fields(&mut self) {
        self.children
            .retain(|child| !child.is_empty() || child.is_required());
        for child in &mut self.children {
            if child.key != TABLES {
                child.remove_empty_fields();
            }
        }
    }

    fn is_empty(&self) -> bool {
        let has_empty_brackets = !self.opening_bracket.is_empty() && self.children.is_empty();
        has_empty_brackets || matches!(self.head, "None" | "\"\"")
    }

    fn is_required(&self) -> bool {
        let is_list_entry = self.key.is_empty();
        let is_map_entry = self.key.starts_with('"');
        is_list_entry || is_map_entry || (REQUIRED.contains(&self.key) && self.head != "None")
    }

    /// What tells an entry from its neighbours, wherever it has moved to among them.
    fn identity(&self, parent_key: &str, index: usize) -> String {
        if GRIDS.contains(&parent_key) {
            // A row of the map is the same row whatever is painted on it.
            index.to_string()
        } else if !self.key.is_empty() {
            self.key.to_lowercase()
        } else if let Some(id) = self.children.iter().find(|child| child.key == "id") {
            id.on_one_line()
        } else {
            self.on_one_line()
        }
    }

    fn copy_comments(&mut self, earlier: &Self) {
        self.comments_above.clone_from(&earlier.comments_above);
        self.comment_beside = earlier.comment_beside;
        if !earlier.holds_comments() {
            return;
        }
        let mut unmatched_old = Vec::new();
        for (index, old) in earlier.children.iter().enumerate() {
            unmatched_old.push((old.identity(earlier.key, index), old));
        }
        let mut unmatched_new = Vec::new();
        for (index, child) in self.children.iter_mut().enumerate() {
            let identity = child.identity(earlier.key, index);
            match unmatched_old.iter().position(|(old, _)| *old == identity) {
                Some(position) => {
                    let (_, old) = unmatched_old.remove(position);
                    child.copy_comments(old);
                }
                None => unmatched_new.push(child),
            }
        }
        // If as many entries of a list have gone as have come, they are the same ones, changed.
        if unmatched_new.len() == unmatched_old.len() {
            for (child, (_, old)) in unmatched_new.into_iter().zip(unmatched_old) {
                if child.key.is_empty() {
                    child.copy_comments(old);
                }
            }
        }
    }

    /// Whether there is a comment anywhere between its brackets.
    fn holds_comments(&self) -> bool {
        self.children.iter().any(|child| {
            !child.comments_above.is_empty()
                || child.comment_beside.is_some()
                || child.holds_comments()
        })
    }

    /// All that comes before its children.
    fn opening(&self) -> String {
        let colon = if self.key.is_empty() { "" } else { ": " };
        [self.key, colon, self.head, self.opening_bracket].concat()
    }

    pub fn on_one_line(&self) -> String {
        let entries: Vec<String> = self.children.iter().map(Self::on_one_line).collect();
        self.opening() + &entries.join(", ") + self.closing_bracket
    }

    /// Whether it is a list's entry with fields of its own, such as a unit.
    fn is_record(&self) -> bool {
        self.key.is_empty() && self.children.iter().any(|field| !field.key.is_empty())
    }

    /// Whether its entries read best one to a line, however short they are.
    fn wants_a_line_per_entry(&self) -> bool {
        let lists_records = self.children.len() > 1 && self.children.iter().all(Self::is_record);
        GRIDS.contains(&self.key)
            || lists_records
            || self.children.iter().any(Self::wants_a_line_per_entry)
    }

    fn write(&self, depth: usize, text: &mut String) {
        let indent = INDENT.repeat(depth);
        for comment in &self.comments_above {
            text.push_str(&format!("{indent}{comment}\n"));
        }
        let opening = indent.clone() + &self.opening();
        let entries: Vec<String> = self.children.iter().map(Self::on_one_line).collect();
        let has_long_entry = entries.iter().any(|entry| {
            entry.contains('\n') || indent.len() + entry.chars().count() > LONGEST_INLINE_ENTRY
        });
        if has_long_entry || self.holds_comments() || self.wants_a_line_per_entry() {
            text.push_str(&opening);
            text.push('\n');
            for child in &self.children {
                child.write(depth + 1, text);
            }
            text.push_str(&indent);
        } else {
            write_packed(opening, &entries, text);
        }
        text.push_str(self.closing_bracket);
        if depth > 0 {
            text.push(',');
        }
        if let Some(comment) = self.comment_beside {
            text.push(' ');
            text.push_str(comment);
        }
        text.push('\n');
    }
}

/// Writes as many entries to a line as fit, with each line starting under the first entry.
fn write_packed(opening: String, entries: &[String], text: &mut String) {
    let margin = opening.chars().count();
    let mut line = opening;
    for (index, entry) in entries.iter().enumerate() {
        if index > 0 {
            if line.chars().count() + entry.chars().count() + ROOM_FOR_PUNCTUATION > WIDTH {
                text.push_str(&line);
                text.push_str(",\n");
                line = " ".repeat(margin);
            } else {
                line.push_str(", ");
            }
        }
        line.push_str(entry);
    }
    text.push_str(&line);
}
