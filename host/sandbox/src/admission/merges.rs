//! Counts the values that a compiler makes where paths merge: one for each local that was assigned on the way there
//! and may still be read afterwards. No instruction stands for them, so a small function can have very many.

use wasmparser::Operator;

/// What matters here of a function's instructions, in their order.
#[derive(Default)]
pub(super) struct Flow(Vec<Step>);

enum Step {
    Read(u32),
    Assign(u32),
    Open(Kind),
    Else,
    /// With the kind of block that it closes.
    End(Kind),
    /// A way to the label at this depth.
    Branch(u32),
    /// Control does not go on to the next instruction.
    Stop,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Block,
    If,
    Loop,
}

/// A set of locals.
#[derive(Clone)]
struct Locals(Vec<u64>);

/// A block whose end has been passed, going backwards, and whose start has not.
struct Block {
    live_at_label: Locals,
    /// At the label of the innermost loop that this is or lies in.
    live_at_loop: Locals,
    /// Where an `if` goes on when its condition is false.
    live_otherwise: Locals,
    assigned: Locals,
    /// The ways to reach its label.
    paths: u32,
    has_else: bool,
}

impl Flow {
    /// `innermost` is the block that the instruction lies in, or closes.
    pub fn add(&mut self, operator: &Operator<'_>, innermost: Kind) -> wasmparser::Result<()> {
        use Operator::*;
        let steps = &mut self.0;
        match *operator {
            LocalGet { local_index } => steps.push(Step::Read(local_index)),
            LocalSet { local_index } | LocalTee { local_index } => steps.push(Step::Assign(local_index)),
            Block { .. } => steps.push(Step::Open(Kind::Block)),
            If { .. } => steps.push(Step::Open(Kind::If)),
            Loop { .. } => steps.push(Step::Open(Kind::Loop)),
            Else => steps.push(Step::Else),
            End => steps.push(Step::End(innermost)),
            BrIf { relative_depth } => steps.push(Step::Branch(relative_depth)),
            Br { relative_depth } => steps.extend([Step::Branch(relative_depth), Step::Stop]),
            BrTable { ref targets } => {
                let mut depths = targets.targets().chain([Ok(targets.default())]).collect::<Result<Vec<_>, _>>()?;
                depths.sort_unstable();
                depths.dedup();
                steps.extend(depths.into_iter().map(Step::Branch).chain([Step::Stop]));
            }
            Return | ReturnCall { .. } | ReturnCallIndirect { .. } | Unreachable => steps.push(Step::Stop),
            _ => {}
        }
        Ok(())
    }

    /// `sizes` has each local's bytes. It takes time for locals times branches, which the cap on steps bounds.
    pub fn merged_bytes(&self, sizes: &[u32]) -> u64 {
        // What is live at a loop's label is known only after its body, so the first pass finds that for the second.
        let (_, live_at_loops) = self.backwards(sizes, &[]);
        self.backwards(sizes, &live_at_loops).0
    }

    /// Also gives what is live at each loop's label, the last loop to end first.
    fn backwards(&self, sizes: &[u32], known_at_loops: &[Locals]) -> (u64, Vec<Locals>) {
        let none = Locals(vec![0; sizes.len().div_ceil(64)]);
        let (mut bytes, mut live, mut blocks) = (0, none.clone(), Vec::<Block>::new());
        let (mut live_at_loops, mut open_loops) = (Vec::new(), Vec::new());
        for (position, step) in self.0.iter().enumerate().rev() {
            let is_reached = || !matches!(self.0[..position].last(), Some(Step::Stop));
            match (step, blocks.last_mut()) {
                (&Step::End(kind), outer) => {
                    let mut live_at_loop = outer.map_or(&none, |outer| &outer.live_at_loop).clone();
                    let (mut live_at_label, mut paths) = (live.clone(), is_reached().into());
                    if kind == Kind::Loop {
                        live_at_loop.add_all(known_at_loops.get(live_at_loops.len()).unwrap_or(&none));
                        (live_at_label, paths) = (live_at_loop.clone(), 1);
                        open_loops.push(live_at_loops.len());
                        live_at_loops.push(none.clone());
                    }
                    let (live_otherwise, assigned) = (live.clone(), none.clone());
                    blocks.push(Block {
                        live_at_label,
                        live_at_loop,
                        live_otherwise,
                        assigned,
                        paths,
                        has_else: false,
                    });
                }
                (&Step::Read(local), _) => live.set(local, true),
                (&Step::Assign(local), Some(block)) => {
                    live.set(local, false);
                    block.assigned.set(local, true);
                }
                (Step::Stop, _) => live = none.clone(),
                (&Step::Branch(depth), _) => {
                    let target = blocks.iter_mut().nth_back(depth as usize).expect("the function is valid");
                    target.paths += 1;
                    live.add_all(&target.live_at_label);
                }
                (Step::Else, Some(block)) => {
                    block.live_otherwise = std::mem::replace(&mut live, block.live_at_label.clone());
                    block.paths += u32::from(is_reached());
                    block.has_else = true;
                }
                (&Step::Open(kind), _) => {
                    let mut block = blocks.pop().expect("the function is valid");
                    if kind == Kind::If {
                        live.add_all(&block.live_otherwise);
                        block.paths += u32::from(!block.has_else);
                    } else if kind == Kind::Loop {
                        live_at_loops[open_loops.pop().expect("its end was passed")] = live.clone();
                        block.live_at_label = live.clone();
                    }
                    if block.paths > 1 {
                        bytes += block.live_at_label.bytes_shared_with(&block.assigned, sizes);
                    }
                    if let Some(outer) = blocks.last_mut() {
                        outer.assigned.add_all(&block.assigned);
                    }
                }
                (_, None) => unreachable!("a function ends with `end`"),
            }
        }
        (bytes, live_at_loops)
    }
}

impl Locals {
    fn set(&mut self, local: u32, is_in: bool) {
        let (word, bit) = (&mut self.0[local as usize / 64], local % 64);
        *word = *word & !(1 << bit) | u64::from(is_in) << bit;
    }

    fn add_all(&mut self, other: &Self) {
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word |= other;
        }
    }

    fn bytes_shared_with(&self, other: &Self, sizes: &[u32]) -> u64 {
        let is_shared = |local: usize| (self.0[local / 64] & other.0[local / 64]) >> (local % 64) & 1 == 1;
        sizes.iter().enumerate().filter(|&(local, _)| is_shared(local)).map(|(_, &size)| u64::from(size)).sum()
    }
}
