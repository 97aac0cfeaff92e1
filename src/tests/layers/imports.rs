//! Finds what each module names, and follows every `use` and `type` to where the name is defined.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};

/// A path from the root of the crate, without `crate`.
pub type ItemPath = Vec<String>;

/// More than any chain of real aliases. It ends the search where a name seems to lead to itself.
const LONGEST_CHAIN: usize = 8;

#[derive(Default)]
pub struct Imports {
    /// The paths that are written in each module.
    written: BTreeMap<ItemPath, BTreeSet<ItemPath>>,
    /// What each name that a `use` or a `type` declares stands for.
    aliases: BTreeMap<ItemPath, Vec<ItemPath>>,
}

/// One path of a statement, as written, and the name that a `use` would give it.
struct Written {
    segments: Vec<String>,
    name: String,
}

impl Imports {
    /// Reads a module's code, but for its tests.
    pub fn read(&mut self, module: &[String], code: &str) {
        self.read_tokens(module, code.parse().unwrap());
    }

    /// Each module, with all that it names directly or through aliases.
    pub fn by_module(&self) -> BTreeMap<&ItemPath, BTreeSet<ItemPath>> {
        let mut by_module = BTreeMap::new();
        for (module, paths) in &self.written {
            let mut named = BTreeSet::new();
            for path in paths {
                self.follow(path.clone(), LONGEST_CHAIN, &mut named);
            }
            by_module.insert(module, named);
        }
        by_module
    }

    fn follow(&self, path: ItemPath, steps_left: usize, named: &mut BTreeSet<ItemPath>) {
        if steps_left == 0 || !named.insert(path.clone()) {
            return;
        }
        for length in 1..=path.len() {
            let (alias, rest) = path.split_at(length);
            for target in self.aliases.get(alias).into_iter().flatten() {
                self.follow([target, rest].concat(), steps_left - 1, named);
            }
        }
    }

    fn read_tokens(&mut self, module: &[String], stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            rest = match rest {
                [_, attribute, keyword, _, _, rest @ ..]
                    if is_for_tests(attribute) && is(keyword, "mod") =>
                {
                    rest
                }
                [keyword, name, TokenTree::Group(body), rest @ ..] if is(keyword, "mod") => {
                    self.read_tokens(&joined(module, name), body.stream());
                    rest
                }
                [keyword, rest @ ..] if is(keyword, "use") => self.read_use(module, rest),
                [keyword, name, rest @ ..] if is(keyword, "type") => {
                    self.read_type_alias(module, name, rest);
                    rest
                }
                [TokenTree::Group(group), rest @ ..] => {
                    self.read_tokens(module, group.stream());
                    rest
                }
                _ => self.read_path(module, rest),
            };
        }
    }

    fn read_use<'a>(&mut self, module: &[String], tokens: &'a [TokenTree]) -> &'a [TokenTree] {
        let mut paths = Vec::new();
        let rest = take_paths(&[], tokens, &mut paths);
        for path in paths {
            let target = absolute(module, &path.segments);
            self.add_alias(joined(module, &path.name), target.clone());
            self.add_written(module, target);
        }
        rest
    }

    /// The alias stands for every type that is named in it.
    fn read_type_alias(&mut self, module: &[String], name: &TokenTree, tokens: &[TokenTree]) {
        let definition = tokens.iter().take_while(|token| !is(token, ";"));
        let mut paths = Vec::new();
        all_paths(definition.cloned().collect(), &mut paths);
        for path in paths {
            self.add_alias(joined(module, name), absolute(module, &path.segments));
        }
    }

    fn read_path<'a>(&mut self, module: &[String], tokens: &'a [TokenTree]) -> &'a [TokenTree] {
        let mut paths = Vec::new();
        let rest = take_paths(&[], tokens, &mut paths);
        for path in paths {
            // A single word is a local, or was counted at its `use`.
            if path.segments.len() > 1 {
                self.add_written(module, absolute(module, &path.segments));
            }
        }
        rest
    }

    fn add_alias(&mut self, alias: ItemPath, target: ItemPath) {
        self.aliases.entry(alias).or_default().push(target);
    }

    fn add_written(&mut self, module: &[String], path: ItemPath) {
        self.written
            .entry(module.to_vec())
            .or_default()
            .insert(path);
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

fn is_for_tests(attribute: &TokenTree) -> bool {
    let TokenTree::Group(group) = attribute else {
        return false;
    };
    let text = group.to_string().replace(' ', "");
    text == "[cfg(test)]" || text.starts_with("[cfg(all(test,")
}

fn joined(module: &[String], name: &impl ToString) -> ItemPath {
    [module, &[name.to_string()]].concat()
}

/// Takes one path, or one tree of them as in a `use`, from the start of the tokens. Returns the
/// tokens after it.
fn take_paths<'a>(
    prefix: &[String],
    tokens: &'a [TokenTree],
    paths: &mut Vec<Written>,
) -> &'a [TokenTree] {
    match tokens {
        [TokenTree::Ident(word), first, second, rest @ ..] if is(first, ":") && is(second, ":") => {
            take_paths(&joined(prefix, word), rest, paths)
        }
        [TokenTree::Ident(word), keyword, name, rest @ ..] if is(keyword, "as") => {
            paths.push(Written {
                segments: joined(prefix, word),
                name: name.to_string(),
            });
            rest
        }
        [TokenTree::Group(group), rest @ ..] => {
            let inside: Vec<TokenTree> = group.stream().into_iter().collect();
            for branch in inside.split(|token| is(token, ",")) {
                take_paths(prefix, branch, paths);
            }
            rest
        }
        [last, rest @ ..] => {
            let name = match prefix.last() {
                Some(module) if is(last, "self") => module.clone(),
                _ => last.to_string(),
            };
            paths.push(Written {
                segments: joined(prefix, last),
                name,
            });
            rest
        }
        [] => tokens,
    }
}

fn all_paths(tokens: Vec<TokenTree>, paths: &mut Vec<Written>) {
    let mut rest = &tokens[..];
    while let Some((first, others)) = rest.split_first() {
        rest = match first {
            TokenTree::Group(group) => {
                all_paths(group.stream().into_iter().collect(), paths);
                others
            }
            _ => take_paths(&[], rest, paths),
        };
    }
}

/// Another crate's path comes out as if it were inside the module, where it breaks no rule.
fn absolute(module: &[String], segments: &[String]) -> ItemPath {
    let mut path = module.to_vec();
    for segment in segments {
        match segment.as_str() {
            "crate" => path.clear(),
            "self" => {}
            "super" => {
                path.pop();
            }
            _ => path.push(segment.clone()),
        }
    }
    path
}
