//! The call on the direct path.

use wasmtime::{
    Result,
    component::__internal::{ComponentTypes, InterfaceType},
};

use super::{
    Returned,
    lift::{self, Texts, number},
    lower::{self, Receiver},
};
use crate::{
    custom::packed::Packed,
    direct::{self, Context, Function},
};

pub(super) fn call(
    function: &Function,
    types: &ComponentTypes,
    store: &mut Context<'_>,
    arguments: &Packed,
) -> Result<Returned> {
    let (ty, mut flat) = (&types[function.ty], direct::flat([]));
    lower::arguments(types, store, InterfaceType::Tuple(ty.params), arguments, &mut flat)?;
    function.call(store, flat, |store, returned| {
        let memory = direct::memory(store);
        let texts = &mut Utf8 { memory, room: store.hostcall_fuel() };
        lift::result(types, memory, texts, InterfaceType::Tuple(ty.results), returned.get_u64())
    })
}

impl Receiver for Context<'_> {
    fn allocate(&mut self, align: u32, bytes: usize) -> Result<usize> {
        direct::allocate(self, align, bytes)
    }

    #[inline]
    fn memory(&mut self) -> &mut [u8] {
        direct::memory_mut(self)
    }

    fn text(&mut self, text: &str) -> Result<[u32; 2]> {
        direct::lower_text(self, text)
    }
}

struct Utf8<'a> {
    memory: &'a [u8],
    room: usize,
}

impl Texts for Utf8<'_> {
    fn read(&mut self, place: &[u8]) -> Result<String> {
        let place = [0, 4].map(|offset| number(&place[offset..], 4) as u32);
        direct::text_at(self.memory, place, &mut self.room).map(String::from)
    }
}
