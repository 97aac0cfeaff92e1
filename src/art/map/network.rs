//! Joining links into lines.

use std::collections::{BTreeMap, BTreeSet};

/// Links between nodes, each of which can be walked once.
pub struct Network<Node> {
    unwalked: BTreeMap<Node, BTreeSet<Node>>,
}

impl<Node: Copy + Ord> Network<Node> {
    pub fn new() -> Self {
        Self {
            unwalked: BTreeMap::new(),
        }
    }

    pub fn link(&mut self, one: Node, other: Node) {
        self.unwalked.entry(one).or_default().insert(other);
        self.unwalked.entry(other).or_default().insert(one);
    }

    /// Uses up a link from a node, and gives its other end.
    fn walk_from(&mut self, from: Node) -> Option<Node> {
        let to = self.unwalked.get_mut(&from)?.pop_first()?;
        self.unwalked.get_mut(&to)?.remove(&from);
        Some(to)
    }

    /// Joins the links into lines that run from junction to junction. A dead end counts as one.
    pub fn into_chains(mut self) -> Vec<Vec<Node>> {
        let junctions: BTreeSet<Node> = self
            .unwalked
            .iter()
            .filter(|(_, links)| links.len() != 2)
            .map(|(&node, _)| node)
            .collect();
        // Rings have no junction, and are left for last.
        let starts: Vec<Node> = junctions
            .iter()
            .chain(self.unwalked.keys())
            .copied()
            .collect();
        let mut chains = Vec::new();
        for start in starts {
            while let Some(mut node) = self.walk_from(start) {
                let mut chain = vec![start, node];
                while !junctions.contains(&node)
                    && let Some(next) = self.walk_from(node)
                {
                    chain.push(next);
                    node = next;
                }
                chains.push(chain);
            }
        }
        chains
    }
}
