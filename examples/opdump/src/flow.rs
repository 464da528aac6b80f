//! The control flow of an op array: its branches, and the paths through them.

use std::collections::{BTreeMap, BTreeSet};

use howdah::compiler::{Op, OpArray};

/// Where control goes after a branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Out {
    /// To the branch that starts at this op.
    To(u32),
    /// Out of the function, or back from a `finally` block.
    Exit,
}

/// A run of ops that is entered only at its first and left only at its last.
pub struct Branch {
    /// The index of its last op.
    pub end: u32,
    /// Where it leads, each place once.
    pub outs: Vec<Out>,
    /// Whether its last op decides that, and does not just run into the next branch.
    pub ends_in_jump: bool,
}

/// The branches that can be reached.
pub struct Flow {
    /// By the index of their first op.
    pub branches: BTreeMap<u32, Branch>,
    /// Where control comes in: the first op, and the first `CATCH` of each `try`.
    pub entries: BTreeSet<u32>,
}

/// Where an op leads, or `None` if it is only to the next.
fn outs(op: Op<'_>) -> Option<Vec<Out>> {
    let next = Out::To(op.index() + 1);
    let jumps: Vec<Out> = op.jumps().map(Out::To).collect();
    let mut outs = match op.name() {
        "RETURN" | "RETURN_BY_REF" | "GENERATOR_RETURN" | "FAST_RET" | "EXIT" | "THROW" | "MATCH_ERROR"
        | "VERIFY_NEVER_TYPE" => vec![Out::Exit],
        "CATCH" if jumps.is_empty() => vec![next, Out::Exit],
        _ if jumps.is_empty() => return None,
        "JMP" | "JMPZNZ" | "MATCH" => jumps,
        "FAST_CALL" | "JMP_FRAMELESS" | "SWITCH_LONG" | "SWITCH_STRING" => [jumps, vec![next]].concat(),
        _ => [vec![next], jumps].concat(),
    };
    let mut seen = BTreeSet::new();
    outs.retain(|&out| seen.insert(out));
    Some(outs)
}

impl Flow {
    /// Follows every jump from the entries.
    pub fn of(op_array: OpArray<'_>) -> Self {
        let from = |start| (start..).map_while(move |index| op_array.op(index));
        let catches = op_array.try_blocks().filter_map(|block| block.catch);
        let entries: BTreeSet<u32> = catches.chain([0]).collect();

        let (mut starts, mut waiting) = (entries.clone(), Vec::from_iter(entries.iter().copied()));
        let mut is_seen = vec![false; op_array.ops().len()];
        while let Some(start) = waiting.pop() {
            let unseen =
                from(start).take_while(|op| !std::mem::replace(&mut is_seen[op.index() as usize], true));
            for out in unseen.filter_map(outs).next().unwrap_or_default() {
                if let Out::To(target) = out
                    && starts.insert(target)
                {
                    waiting.push(target);
                }
            }
        }

        let branch = |start| {
            from(start).find_map(|op| {
                let (end, next) = (op.index(), op.index() + 1);
                let runs_on = || starts.contains(&next).then(|| (vec![Out::To(next)], false));
                let (outs, ends_in_jump) = outs(op).map(|outs| (outs, true)).or_else(runs_on)?;
                Some((start, Branch { end, outs, ends_in_jump }))
            })
        };
        Self { branches: starts.iter().copied().filter_map(branch).collect(), entries }
    }

    /// The branch that an op is part of, and where that starts. Dead code is part of none.
    pub fn branch_at(&self, index: u32) -> Option<(u32, &Branch)> {
        let (&start, branch) = self.branches.range(..=index).next_back()?;
        (index <= branch.end).then_some((start, branch))
    }

    /// Each way from an entry, for as long as it goes without taking an edge twice. There may be very many.
    pub fn paths(&self) -> impl Iterator<Item = Vec<u32>> {
        let mut entries = self.entries.iter().copied();
        // Each step of the current path, with how many of its outs have been tried.
        let mut steps: Vec<(u32, usize)> = Vec::new();
        let mut taken = BTreeSet::new();
        std::iter::from_fn(move || {
            loop {
                let Some((start, tried)) = steps.last_mut() else {
                    steps.push((entries.next()?, 0));
                    continue;
                };
                let (start, is_first_visit) = (*start, *tried == 0);
                let outs = self.branches.get(&start).map_or(&[][..], |branch| &branch.outs);
                let onward = outs[*tried..].iter().inspect(|_| *tried += 1).find_map(|&out| match out {
                    Out::To(target) => taken.insert((start, target)).then_some(target),
                    Out::Exit => None,
                });
                if let Some(target) = onward {
                    steps.push((target, 0));
                    continue;
                }
                let path = is_first_visit.then(|| steps.iter().map(|&(start, _)| start).collect());
                steps.pop();
                steps.last().map(|&(previous, _)| taken.remove(&(previous, start)));
                if path.is_some() {
                    return path;
                }
            }
        })
    }
}
