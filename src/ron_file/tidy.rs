//! Lays RON out as a careful author would, and carries the comments of an earlier text over to it.

use super::tokens::Tokens;

const WIDTH: usize = 120;
/// The fields that are written even when they are empty.
const REQUIRED: [&str; 5] = ["name", "id", "rows", "units", "text"];

/// A value with its key, if it has one, and the comments around it.
#[derive(Default)]
struct Node<'a> {
    key: &'a str,
    /// The whole of a plain value, or the name before a bracket.
    head: &'a str,
    brackets: Option<(&'a str, &'a str)>,
    children: Vec<Node<'a>>,
    above: Vec<&'a str>,
    beside: Option<&'a str>,
}

/// `compact` as tidy text without its empty fields, and whether every comment in `earlier` found a place in it.
/// Both must be well-formed.
pub fn tidy(compact: &str, earlier: &str) -> (String, bool) {
    let (new, old) = (Tokens::new(compact), Tokens::new(earlier));
    let (mut tree, mut text) = (Node::parse(&new, &mut 0, false), String::new());
    tree.head = "Scenario";
    tree.prune();
    tree.inherit(&Node::parse(&old, &mut 0, true));
    tree.write(0, &mut text);
    let mut comments = (0..=old.tokens.len()).flat_map(|index| old.gap_before(index).lines());
    let keeps_all = comments.all(|line| text.contains(line.trim()));
    (text, keeps_all)
}

/// The comment that ends the line before a token, and those on lines of their own.
fn comments_before<'a>(tokens: &Tokens<'a>, index: usize) -> (Option<&'a str>, Vec<&'a str>) {
    let mut lines = tokens.gap_before(index).lines().map(str::trim).peekable();
    let follows_a_value = index > 0 && !matches!(tokens.token(index - 1), "(" | "[" | "{");
    let beside = lines.next_if(|line| follows_a_value && line.starts_with("//"));
    (beside, lines.filter(|line| !line.is_empty()).collect())
}

impl<'a> Node<'a> {
    fn parse(tokens: &Tokens<'a>, next: &mut usize, with_comments: bool) -> Self {
        let is_opener = |token| matches!(token, "(" | "[" | "{");
        let mut node = Self {
            above: if with_comments {
                comments_before(tokens, *next).1
            } else {
                Vec::new()
            },
            ..Self::default()
        };
        if tokens.token(*next + 1) == ":" {
            node.key = tokens.token(*next);
            *next += 2;
        }
        if !is_opener(tokens.token(*next)) {
            node.head = tokens.token(*next);
            *next += 1;
        }
        if let opener = tokens.token(*next)
            && is_opener(opener)
        {
            *next += 1;
            while !matches!(tokens.token(*next), ")" | "]" | "}" | "") {
                node.children.push(Self::parse(tokens, next, with_comments));
            }
            node.brackets = Some((opener, tokens.token(*next)));
            *next += 1;
        }
        *next += usize::from(tokens.token(*next) == ",");
        node.beside = comments_before(tokens, *next).0.filter(|_| with_comments);
        match node.children.pop_if(|_| node.head == "Some") {
            Some(inner) => Self {
                key: node.key,
                above: node.above,
                beside: node.beside,
                ..inner
            },
            None => node,
        }
    }

    fn prune(&mut self) {
        let is_empty = |node: &Self| {
            matches!(node.head, "None" | "\"\"")
                || (node.brackets.is_some() && node.children.is_empty())
        };
        let is_required = |node: &Self| {
            node.key.is_empty()
                || node.key.starts_with('"')
                || (REQUIRED.contains(&node.key) && node.head != "None")
        };
        self.children
            .retain(|child| !is_empty(child) || is_required(child));
        self.children.iter_mut().for_each(Self::prune);
    }

    /// What tells an entry from its neighbours, wherever it has moved to among them.
    fn identity(&self) -> String {
        let id = self.children.iter().find(|child| child.key == "id");
        if self.key.is_empty() {
            id.unwrap_or(self).flat()
        } else {
            self.key.to_lowercase()
        }
    }

    fn inherit(&mut self, earlier: &Self) {
        (self.above, self.beside) = (earlier.above.clone(), earlier.beside);
        if !earlier.holds_comments() {
            return;
        }
        // A row of the map is the same row whatever is painted on it.
        let name = |(index, child): (usize, &Self)| {
            if earlier.key == "rows" {
                index.to_string()
            } else {
                child.identity()
            }
        };
        let mut heirs: Vec<_> = earlier
            .children
            .iter()
            .enumerate()
            .map(|entry| (name(entry), entry.1))
            .collect();
        let mut changed = Vec::new();
        for (index, child) in self.children.iter_mut().enumerate() {
            let wanted = name((index, child));
            match heirs.iter().position(|(name, _)| *name == wanted) {
                Some(place) => child.inherit(heirs.remove(place).1),
                None => changed.push(child),
            }
        }
        // If as many entries of a list have gone as have come, they are the same ones, changed.
        if changed.len() == heirs.len() {
            changed
                .into_iter()
                .zip(heirs)
                .filter(|(child, _)| child.key.is_empty())
                .for_each(|(child, (_, heir))| child.inherit(heir));
        }
    }

    fn holds_comments(&self) -> bool {
        self.children.iter().any(|child| {
            !child.above.is_empty() || child.beside.is_some() || child.holds_comments()
        })
    }

    fn opening(&self) -> String {
        let colon = if self.key.is_empty() { "" } else { ": " };
        [
            self.key,
            colon,
            self.head,
            self.brackets.unwrap_or_default().0,
        ]
        .concat()
    }

    fn flat(&self) -> String {
        let inside: Vec<String> = self.children.iter().map(Self::flat).collect();
        self.opening() + &inside.join(", ") + self.brackets.unwrap_or_default().1
    }

    /// Whether its entries read best one to a line, however short they are.
    fn is_a_list_of_lines(&self) -> bool {
        let has_records = self.children.len() > 1
            && self.children.iter().all(|child| {
                child.key.is_empty() && child.children.iter().any(|field| !field.key.is_empty())
            });
        self.key == "rows" || has_records || self.children.iter().any(Self::is_a_list_of_lines)
    }

    fn write(&self, depth: usize, text: &mut String) {
        let (indent, closer) = ("    ".repeat(depth), self.brackets.unwrap_or_default().1);
        text.extend(
            self.above
                .iter()
                .flat_map(|line| [indent.as_str(), *line, "\n"]),
        );
        let entries: Vec<String> = self.children.iter().map(Self::flat).collect();
        let is_long = |entry: &String| {
            entry.contains('\n') || indent.len() + entry.chars().count() > WIDTH - 24
        };
        let mut line = indent.clone() + &self.opening();
        if self.holds_comments() || self.is_a_list_of_lines() || entries.iter().any(is_long) {
            text.extend([line.as_str(), "\n"]);
            self.children
                .iter()
                .for_each(|child| child.write(depth + 1, text));
            line.clone_from(&indent);
        } else {
            let hanging = " ".repeat(line.chars().count());
            for (index, entry) in entries.iter().enumerate() {
                if index > 0 && line.chars().count() + entry.chars().count() + 4 > WIDTH {
                    text.extend([&std::mem::replace(&mut line, hanging.clone()), ",\n"]);
                } else if index > 0 {
                    line += ", ";
                }
                line += entry;
            }
        }
        text.extend([line.as_str(), closer, if depth > 0 { "," } else { "" }]);
        text.extend(
            self.beside
                .into_iter()
                .flat_map(|comment| [" ", comment])
                .chain(["\n"]),
        );
    }
}

/// Wrapped text as it is meant: a line break is a space, and a blank line starts a paragraph.
pub fn flowed(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let paragraphs = lines
        .split(|line| line.trim().is_empty())
        .filter(|paragraph| !paragraph.is_empty());
    let joined = paragraphs.map(|lines| {
        lines
            .iter()
            .flat_map(|line| line.split_ascii_whitespace())
            .collect::<Vec<_>>()
            .join(" ")
    });
    joined.collect::<Vec<_>>().join("\n\n")
}

/// Text broken into lines that leave room for its key, and that hang at a depth.
pub fn wrapped(text: &str, depth: usize) -> String {
    let (indent, mut lines) = ("    ".repeat(depth), Vec::<String>::new());
    for paragraph in flowed(text).lines() {
        lines.push(String::new());
        for word in paragraph.split_ascii_whitespace() {
            match lines.last_mut() {
                Some(line) if line.is_empty() => line.extend([indent.as_str(), word]),
                Some(line) if line.chars().count() + word.chars().count() < WIDTH - 12 => {
                    line.extend([" ", word])
                }
                _ => lines.push(indent.clone() + word),
            }
        }
    }
    lines.join("\n").trim_start().to_owned()
}
