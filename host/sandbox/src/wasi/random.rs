//! WASI's three sources of random numbers, as one stream from the bot's seed.

use bout_core::{Preimage, seed::Draws};
use wasmtime::{Result, component::Linker};

use super::{Context, Interface, Wasi, WasiGuest};
use crate::meter;

pub(super) fn link<T: WasiGuest>(linker: &mut Linker<T>) -> Result<()> {
    for (interface, prefix) in [("random/random", "get-random"), ("random/insecure", "get-insecure-random")] {
        Interface::open(linker, interface)?
            .flat(&format!("{prefix}-u64"), |store, ()| Ok((draws(store).next_u64(),)))?
            .sized(&format!("{prefix}-bytes"), |store, (length,): (u64,)| {
                let mut bytes = vec![0; meter::charge_transfer(store, length)?];
                draws(store).fill(&mut bytes);
                Ok((bytes,))
            })?;
    }
    Interface::open(linker, "random/insecure-seed")?
        .flat("insecure-seed", |store, ()| Ok(((draws(store).next_u64(), draws(store).next_u64()),)))?;
    Ok(())
}

fn draws<'a>(store: &'a mut Context<'_, impl WasiGuest>) -> &'a mut Draws {
    let Wasi { seed, draws, .. } = store.data_mut().wasi_mut();
    draws.get_or_insert_with(|| Box::new(Draws::new(Preimage::new("bout wasi").u64(*seed).finish())))
}
