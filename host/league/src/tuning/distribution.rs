//! Exact percentiles in little memory: about three bytes for each different amount, however often it comes.

use bout_core::Fuel;

#[derive(Clone, Debug, Default)]
pub struct Distribution {
    /// For each amount in ascending order, its distance from the last and its count, as LEB128.
    packed: Vec<u8>,
    waiting: Vec<Fuel>,
    count: u64,
}

impl Distribution {
    pub fn add(&mut self, amounts: &[Fuel]) {
        self.waiting.extend(amounts);
        self.count += amounts.len() as u64;
        // In proportion to what is packed, so that packing it anew costs a constant for each amount.
        if self.waiting.len() > (self.packed.len() / 16).max(4096) {
            self.pack();
        }
    }

    /// The least amount that this percentage of all are at or below. 0 if there are none.
    pub fn percentile(&mut self, percent: u8) -> Fuel {
        self.pack();
        let (rank, mut passed) = ((self.count * u64::from(percent)).div_ceil(100), 0);
        let reached = unpack(&self.packed).find(|(_, count)| {
            passed += count;
            passed >= rank
        });
        reached.map_or(0, |(amount, _)| amount)
    }

    pub fn bytes(&self) -> usize {
        self.packed.capacity() + size_of::<Fuel>() * self.waiting.capacity()
    }

    fn pack(&mut self) {
        self.waiting.sort_unstable();
        let before = std::mem::take(&mut self.packed);
        let mut old = unpack(&before).peekable();
        let mut new = self.waiting.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u64)).peekable();
        let mut last = 0;
        while let Some(amount) = old.peek().into_iter().chain(new.peek()).map(|&(amount, _)| amount).min() {
            let is_next = |&(next, _): &(Fuel, u64)| next == amount;
            let count = old.next_if(is_next).into_iter().chain(new.next_if(is_next)).map(|(_, count)| count).sum();
            write(&mut self.packed, amount - last);
            write(&mut self.packed, count);
            last = amount;
        }
        self.packed.shrink_to_fit();
        self.waiting.clear();
    }
}

fn write(packed: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        packed.push(number as u8 | 0x80);
        number >>= 7;
    }
    packed.push(number as u8);
}

fn unpack(packed: &[u8]) -> impl Iterator<Item = (Fuel, u64)> {
    let read = |bytes: &[u8]| bytes.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f));
    let (mut numbers, mut amount) = (packed.split_inclusive(|&byte| byte < 0x80).map(read), 0);
    std::iter::from_fn(move || {
        amount += numbers.next()?;
        Some((amount, numbers.next()?))
    })
}
