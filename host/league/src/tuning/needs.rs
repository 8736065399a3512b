//! The least fuel on which a bot gets through a match, from what each of its calls burned.

use bout_core::{Bank, Fuel, Limits};

/// Whether no call runs out under these limits.
pub fn fits(calls: &[Fuel], limits: &Limits) -> bool {
    let mut bank = Bank::new(limits);
    calls.iter().all(|&fuel| {
        let fits = fuel <= bank.allowance();
        bank.spend(fuel);
        fits
    })
}

/// The least `fuel` at which no call runs out, with this bank.
pub fn needs(calls: &[Fuel], bank: Fuel) -> Fuel {
    let dearest = calls.iter().copied().max().unwrap_or(0);
    least(dearest, |fuel| fits(calls, &Limits { fuel, bank, ..Limits::default() })).unwrap_or(dearest)
}

/// The least amount up to `most` that is enough. Whatever is more than enough must be enough too.
pub(super) fn least(most: Fuel, is_enough: impl Fn(Fuel) -> bool) -> Option<Fuel> {
    if is_enough(0) {
        return Some(0);
    }
    let (mut short, mut enough) = (0, Some(most).filter(|&most| is_enough(most))?);
    while enough - short > 1 {
        let middle = short + (enough - short) / 2;
        *if is_enough(middle) { &mut enough } else { &mut short } = middle;
    }
    Some(enough)
}
