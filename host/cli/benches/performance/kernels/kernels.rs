//! The loops of `kernels.h`, with the same checksums. It is a bot's `lib.rs`, and a native program.

#[cfg(target_family = "wasm")]
#[macro_use]
extern crate bout_sdk;

const TICKS: u16 = 200;
const RUNS_PER_TICK: usize = 20;
const SIDE: usize = 32;
const WIDTH: usize = 128;

struct Kernels {
    chosen: String,
    state: u64,
    weights: Vec<[f32; WIDTH]>,
    checksum: u32,
}

impl Kernels {
    fn new(chosen: String) -> Self {
        Self { chosen, state: 88_172_645_463_325_252, weights: Vec::new(), checksum: 0 }
    }

    fn run_tick(&mut self, tick: u16) {
        for _ in 0..RUNS_PER_TICK {
            let sum = match self.chosen.as_str() {
                "search" => search(0, 1 << (7 * (self.draw() % 7)), 7, -101, 101) as u32,
                "paths" => self.paths(),
                _ => self.network(),
            };
            self.checksum = self.checksum.wrapping_add(sum);
        }
        if tick == TICKS - 1 {
            println!("{}", self.checksum);
        }
    }

    fn draw(&mut self) -> u64 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 7;
        self.state ^= self.state << 17;
        self.state
    }

    fn paths(&mut self) -> u32 {
        let is_edge = |cell: usize| [cell / SIDE, cell % SIDE].iter().any(|line| line.is_multiple_of(SIDE - 1));
        let walls: [bool; SIDE * SIDE] = std::array::from_fn(|cell| is_edge(cell) || self.draw().is_multiple_of(6));
        let mut queue = [0u16; SIDE * SIDE];
        let mut sum = 0;
        for from in 500..510 {
            let mut far = [-1i16; SIDE * SIDE];
            let (mut head, mut tail) = (0, 1);
            (queue[0], far[from]) = (from as u16, 0);
            while head < tail {
                let at = usize::from(queue[head]);
                head += 1;
                sum += far[at] as u32;
                for next in [at - SIDE, at + SIDE, at + 1, at - 1] {
                    if !walls[next] && far[next] < 0 {
                        (queue[tail], far[next]) = (next as u16, far[at] + 1);
                        tail += 1;
                    }
                }
            }
        }
        sum
    }

    fn network(&mut self) -> u32 {
        while self.weights.len() < WIDTH {
            let row = std::array::from_fn(|_| ((self.draw() % 201) as i32 - 100) as f32 / 900.0);
            self.weights.push(row);
        }
        let mut values: [f32; WIDTH] = std::array::from_fn(|_| (self.draw() % 100) as f32 / 100.0);
        for _ in 0..16 {
            let mut sums = [0.0; WIDTH];
            for (value, row) in values.iter().zip(&self.weights) {
                sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += value * weight);
            }
            values = sums.map(|sum| if sum > 0.0 { sum + 0.125 } else { 0.0 });
        }
        ((values[0] + values[1] + values[2]) * 1000.0) as u32
    }
}

fn has_four(board: u64) -> bool {
    [1, 6, 7, 8].into_iter().any(|shift| {
        let pairs = board & (board >> shift);
        pairs & (pairs >> (2 * shift)) != 0
    })
}

fn search(me: u64, all: u64, depth: u32, mut alpha: i32, beta: i32) -> i32 {
    if depth == 0 {
        return (me.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58) as i32 - 32;
    }
    for column in (0..7).filter(|column| (all >> (7 * column + 5)) & 1 == 0) {
        let next = all | (all + (1 << (7 * column)));
        let mine = me | (next ^ all);
        let value = if has_four(mine) { 100 } else { -search(next ^ mine, next, depth - 1, -beta, -alpha) };
        if value >= beta {
            return value;
        }
        alpha = alpha.max(value);
    }
    alpha
}

#[cfg(target_family = "wasm")]
impl bout_sdk::arena::Bot for Kernels {
    fn start(_: bout_sdk::arena::Setup) -> Self {
        Self::new(bout_sdk::param("kernel", String::new()))
    }

    fn observe(&mut self, seen: &bout_sdk::arena::Observation) -> bout_sdk::arena::Command {
        self.run_tick(seen.tick);
        bout_sdk::arena::Command::Wait
    }
}

#[cfg(target_family = "wasm")]
arena_bot!(Kernels);

#[cfg(not(target_family = "wasm"))]
fn main() {
    let mut kernels = Kernels::new(std::env::args().nth(1).unwrap_or_default());
    (0..TICKS).for_each(|tick| kernels.run_tick(tick));
}
