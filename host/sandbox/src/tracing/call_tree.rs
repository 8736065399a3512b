//! Fuel by call stack, bounded in depth and size. What does not fit is kept as `[other calls]`, so totals hold.

use bout_core::Fuel;

use super::{
    Stack,
    names::{FunctionId, Names, OTHER_CALLS},
};

const DEEPEST: u32 = 64;
/// While the bot runs.
const MOST_NODES: usize = 200_000;
/// In a profile: the most expensive, each of which may have `[other calls]` above it.
const MOST_KEPT: usize = 2000;

pub(super) type NodeId = u32;
pub(super) const ROOT: NodeId = 0;

/// A parent comes before its children.
pub(super) struct CallTree(Vec<Node>);

#[derive(Default)]
struct Node {
    function: Option<FunctionId>,
    parent: NodeId,
    depth: u32,
    own: Fuel,
    /// In the order of their functions.
    children: Vec<(FunctionId, NodeId)>,
}

impl CallTree {
    pub fn new() -> Self {
        Self(vec![Node::default()])
    }

    /// Where a call from `parent` is counted. A function that calls itself stays one frame.
    #[inline]
    pub fn child(&mut self, parent: NodeId, function: FunctionId) -> NodeId {
        let (node, next) = (&self.0[parent as usize], self.0.len());
        if node.function == Some(function) || node.function == Some(OTHER_CALLS) {
            return parent;
        }
        match node.children.binary_search_by_key(&function, |&(function, _)| function) {
            Ok(found) => node.children[found].1,
            Err(_) if function != OTHER_CALLS && (node.depth >= DEEPEST || next >= MOST_NODES) => {
                self.child(parent, OTHER_CALLS)
            }
            Err(position) => {
                self.0.push(Node { function: Some(function), parent, depth: node.depth + 1, ..Node::default() });
                self.0[parent as usize].children.insert(position, (function, next as NodeId));
                next as NodeId
            }
        }
    }

    #[inline]
    pub fn charge(&mut self, node: NodeId, fuel: Fuel) {
        self.0[node as usize].own += fuel;
    }

    /// In the order of their frames.
    pub fn stacks(&self, names: &Names) -> Vec<Stack> {
        let pruned = self.pruned();
        let stacks = pruned.0.iter().filter(|node| node.own > 0).map(|node| {
            let upwards = std::iter::successors(Some(node), |node| Some(&pruned.0[node.parent as usize]));
            let mut frames: Vec<_> = upwards.map_while(|node| Some(names.of(node.function?))).collect();
            frames.reverse();
            Stack { frames, fuel: node.own }
        });
        let mut stacks: Vec<_> = stacks.collect();
        stacks.sort_by(|a, b| a.frames.cmp(&b.frames));
        stacks
    }

    fn pruned(&self) -> Self {
        let mut totals: Vec<Fuel> = self.0.iter().map(|node| node.own).collect();
        for (id, node) in self.0.iter().enumerate().skip(1).rev() {
            totals[node.parent as usize] += totals[id];
        }
        let mut ranked = totals.clone();
        ranked.sort_unstable_by(|a, b| b.cmp(a));
        let too_little = ranked.get(MOST_KEPT).copied().unwrap_or(0);

        let (mut pruned, mut places) = (Self::new(), vec![ROOT]);
        for (node, &total) in self.0.iter().zip(&totals).skip(1) {
            let function = node.function.filter(|_| total > too_little || node.parent == ROOT).unwrap_or(OTHER_CALLS);
            let place = pruned.child(places[node.parent as usize], function);
            pruned.charge(place, node.own);
            places.push(place);
        }
        pruned
    }
}
