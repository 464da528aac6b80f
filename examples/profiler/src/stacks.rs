//! The tree of calls, with a position in it for each fiber.

use std::mem;
use std::time::Instant;

use howdah::compiler::{FiberId, Function, FunctionId};
use howdah::prelude::*;
use rustc_hash::FxHashMap;

/// What the number after a stack is.
#[derive(Clone, Copy, Default, PartialEq, IniValue)]
pub enum Measure {
    /// The nanoseconds spent in its last function, without those in the functions that it called.
    #[default]
    Time,
    /// How often it was entered. A generator is entered each time it is resumed.
    Calls,
}

/// One distinct stack.
struct Node {
    parent: usize,
    name: usize,
    depth: u32,
    weight: u64,
}

/// Where a fiber is.
#[derive(Default)]
struct Position {
    node: usize,
    /// For each open call, the node to go back to.
    callers: Vec<usize>,
}

/// The node above the main script, and the one above every fiber.
const ROOTS: [&str; 2] = ["", "{fiber}"];

/// All that has been measured in a request.
pub struct Stacks {
    measure: Measure,
    max_depth: u32,
    names: Vec<String>,
    by_name: FxHashMap<String, usize>,
    by_function: FxHashMap<FunctionId, usize>,
    nodes: Vec<Node>,
    /// By parent and name.
    children: FxHashMap<(usize, usize), usize>,
    running: Position,
    suspended: FxHashMap<FiberId, Position>,
    last_tick: Instant,
}

impl Default for Stacks {
    fn default() -> Self {
        Self {
            measure: Measure::Time,
            max_depth: u32::MAX,
            names: ROOTS.map(String::from).into(),
            by_name: FxHashMap::default(),
            by_function: FxHashMap::default(),
            nodes: (0..ROOTS.len()).map(|name| Node { parent: 0, name, depth: 0, weight: 0 }).collect(),
            children: FxHashMap::default(),
            running: Position::default(),
            suspended: FxHashMap::default(),
            last_tick: Instant::now(),
        }
    }
}

impl Stacks {
    /// Applies the request's settings.
    pub fn configure(&mut self, measure: Measure, max_depth: u32) {
        (self.measure, self.max_depth) = (measure, max_depth);
    }

    /// Names a function before its first call.
    pub fn learn(&mut self, function: Function<'_>) {
        let name = match function.op_array().filter(|code| code.is_closure()) {
            Some(code) => {
                format!("{{closure:{}:{}}}", String::from_utf8_lossy(code.filename()), code.lines().start())
            }
            None => function.to_string(),
        };
        let index = *self.by_name.entry(name).or_insert_with_key(|name| {
            self.names.push(crate::escaped(name, ";"));
            self.names.len() - 1
        });
        self.by_function.insert(function.id(), index);
    }

    /// A call of the last of `functions` begins. Those before it are generators that wait for it.
    pub fn enter(&mut self, functions: impl Iterator<Item = FunctionId>) {
        self.tick();
        self.running.callers.push(self.running.node);
        for function in functions.take((self.max_depth - self.nodes[self.running.node].depth) as usize) {
            let (parent, name) = (self.running.node, self.by_function[&function]);
            self.running.node = *self.children.entry((parent, name)).or_insert_with(|| {
                self.nodes.push(Node { parent, name, depth: self.nodes[parent].depth + 1, weight: 0 });
                self.nodes.len() - 1
            });
        }
        self.nodes[self.running.node].weight += u64::from(self.measure == Measure::Calls);
    }

    /// The running fiber's innermost call ends.
    pub fn leave(&mut self) {
        self.tick();
        self.running.node = self.running.callers.pop().unwrap_or(self.running.node);
    }

    /// One fiber gives way to another.
    pub fn switch(&mut self, from: FiberId, to: FiberId) {
        self.tick();
        let next = self.suspended.remove(&to).unwrap_or(Position { node: 1, callers: Vec::new() });
        self.suspended.insert(from, mem::replace(&mut self.running, next));
    }

    /// A fiber is gone.
    pub fn forget(&mut self, fiber: FiberId) {
        self.suspended.remove(&fiber);
    }

    /// Starts to measure from nothing, with the calls that are open now.
    pub fn reset(&mut self) {
        self.tick();
        self.nodes.iter_mut().for_each(|node| node.weight = 0);
    }

    /// Charges the time since the last event to the stack that was running.
    fn tick(&mut self) {
        if self.measure == Measure::Time {
            let now = Instant::now();
            self.nodes[self.running.node].weight += (now - self.last_tick).as_nanos() as u64;
            self.last_tick = now;
        }
    }

    /// A line for each stack: its functions with `;` between them, a space, and its number.
    pub fn folded(&self) -> String {
        let line = |node: &Node| {
            let ancestors = std::iter::successors(Some(node), |node| {
                (node.parent != 0).then(|| &self.nodes[node.parent])
            });
            let mut names: Vec<&str> = ancestors.map(|node| self.names[node.name].as_str()).collect();
            names.reverse();
            format!("{} {}\n", names.join(";"), node.weight)
        };
        self.nodes[ROOTS.len()..].iter().filter(|node| node.weight > 0).map(line).collect()
    }
}
