//! The tree of calls, with a position in it for each fiber.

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
    weight: u64,
}

/// Where a fiber is.
#[derive(Clone, Copy)]
struct Position {
    node: usize,
    /// How many of its calls are open, those that are too deep for a node included.
    depth: u32,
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
            nodes: (0..ROOTS.len()).map(|name| Node { parent: 0, name, weight: 0 }).collect(),
            children: FxHashMap::default(),
            running: Position { node: 0, depth: 0 },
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

    /// A call begins.
    pub fn enter(&mut self, function: FunctionId) {
        self.tick();
        self.running.depth += 1;
        if self.running.depth <= self.max_depth {
            let (parent, name) = (self.running.node, self.by_function[&function]);
            self.running.node = *self.children.entry((parent, name)).or_insert_with(|| {
                self.nodes.push(Node { parent, name, weight: 0 });
                self.nodes.len() - 1
            });
        }
        self.nodes[self.running.node].weight += u64::from(self.measure == Measure::Calls);
    }

    /// The running fiber's innermost call ends.
    pub fn leave(&mut self) {
        self.tick();
        if (1..=self.max_depth).contains(&self.running.depth) {
            self.running.node = self.nodes[self.running.node].parent;
        }
        self.running.depth = self.running.depth.saturating_sub(1);
    }

    /// One fiber gives way to another.
    pub fn switch(&mut self, from: FiberId, to: FiberId) {
        self.tick();
        self.suspended.insert(from, self.running);
        self.running = self.suspended.remove(&to).unwrap_or(Position { node: 1, depth: 0 });
    }

    /// A fiber is gone.
    pub fn forget(&mut self, fiber: FiberId) {
        self.suspended.remove(&fiber);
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
        self.nodes[ROOTS.len()..].iter().map(line).collect()
    }
}
