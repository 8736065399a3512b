//! Passes arguments to a function, by the canonical ABI.

use wasmtime::{
    Result, ValRaw,
    component::__internal::{ComponentTypes, InterfaceType},
};

use super::{case, cases_layout, next_field, scalar_bytes};
use crate::custom::packed::{Packed, Reader};

/// The guest that is being called.
pub(super) trait Receiver {
    /// Gives an address at which its memory has so many bytes.
    fn allocate(&mut self, align: u32, bytes: usize) -> Result<usize>;

    fn memory(&mut self) -> &mut [u8];

    /// Gives it a string in the encoding that it asked for. The result is its pointer and its length.
    fn text(&mut self, text: &str) -> Result<[u32; 2]>;
}

/// `parameters` is the tuple of the function's parameters. `flat` has the core function's, which are zero at first.
pub(super) fn arguments(
    types: &ComponentTypes,
    guest: &mut impl Receiver,
    parameters: InterfaceType,
    arguments: &Packed,
    flat: &mut [ValRaw],
) -> Result<()> {
    let abi = types.canonical_abi(&parameters);
    let mut lowering = Lowering { types, guest, reader: arguments.reader() };
    if abi.flat_count(flat.len()).is_some() {
        return lowering.flatten(parameters, flat).map(drop);
    }
    let pointer = lowering.guest.allocate(abi.align32, abi.size32 as usize)?;
    flat[0] = ValRaw::u64(pointer as u64);
    lowering.store(parameters, pointer)
}

struct Lowering<'a, R> {
    types: &'a ComponentTypes,
    guest: &'a mut R,
    reader: Reader<'a>,
}

impl<R: Receiver> Lowering<'_, R> {
    /// Writes the next value to the start of `flat`, and gives the number of core values that its type has.
    #[inline(always)]
    fn flatten(&mut self, ty: InterfaceType, flat: &mut [ValRaw]) -> Result<usize> {
        if scalar_bytes(ty).is_none() {
            return self.flatten_compound(ty, flat);
        }
        flat[0] = ValRaw::u64(self.reader.word());
        Ok(1)
    }

    fn flatten_compound(&mut self, ty: InterfaceType, flat: &mut [ValRaw]) -> Result<usize> {
        let types = self.types;
        let next = |count: usize, ty| Ok(count + self.flatten(ty, &mut flat[count..])?);
        match ty {
            InterfaceType::Record(record) => types[record].fields.iter().map(|field| field.ty).try_fold(0, next),
            InterfaceType::Tuple(tuple) => types[tuple].types.iter().copied().try_fold(0, next),
            InterfaceType::String | InterfaceType::List(_) => {
                flat[..2].copy_from_slice(&self.allocate(ty)?.map(ValRaw::u32));
                Ok(2)
            }
            InterfaceType::Flags(_) => self.flatten(InterfaceType::U32, flat),
            _ => {
                let index = self.reader.word();
                flat[0] = ValRaw::u64(index);
                if let Some(value) = case(types, ty, index)?.value {
                    self.flatten(value, &mut flat[1..])?;
                }
                Ok(types.canonical_abi(&ty).flat_count.unwrap_or_default().into())
            }
        }
    }

    /// Writes the next value to memory that the guest has allocated for it.
    fn store(&mut self, ty: InterfaceType, pointer: usize) -> Result<()> {
        let types = self.types;
        let mut end = pointer;
        let mut next = |ty| self.store(ty, next_field(types, ty, &mut end));
        match ty {
            InterfaceType::Record(record) => types[record].fields.iter().try_for_each(|field| next(field.ty)),
            InterfaceType::Tuple(tuple) => types[tuple].types.iter().try_for_each(|&ty| next(ty)),
            InterfaceType::String | InterfaceType::List(_) => {
                let [items, length] = self.allocate(ty)?.map(u64::from);
                self.write(pointer, length << 32 | items, 8);
                Ok(())
            }
            _ => {
                let word = self.reader.word();
                let Some(layout) = cases_layout(types, ty) else {
                    self.write(pointer, word, types.canonical_abi(&ty).size32 as usize);
                    return Ok(());
                };
                self.write(pointer, word, layout.size.into());
                let value = case(types, ty, word)?.value;
                value.map_or(Ok(()), |value| self.store(value, pointer + layout.payload_offset32 as usize))
            }
        }
    }

    /// Puts the next string or list in new memory, and gives its pointer and its length.
    fn allocate(&mut self, ty: InterfaceType) -> Result<[u32; 2]> {
        let InterfaceType::List(list) = ty else { return self.guest.text(self.reader.text()) };
        let item = self.types[list].element;
        let (abi, length) = (self.types.canonical_abi(&item), self.reader.word() as usize);
        let item_bytes = abi.size32 as usize;
        let pointer = self.guest.allocate(abi.align32, length.saturating_mul(item_bytes))?;
        if scalar_bytes(item).is_some() {
            let items = self.guest.memory()[pointer..].chunks_exact_mut(item_bytes).take(length);
            items.for_each(|item| write(item, self.reader.word()));
        } else {
            (0..length).try_for_each(|index| self.store(item, pointer + index * item_bytes))?;
        }
        Ok([pointer as u32, length as u32])
    }

    /// `allocate` has checked the bounds, and a memory never shrinks.
    fn write(&mut self, pointer: usize, word: u64, width: usize) {
        write(&mut self.guest.memory()[pointer..][..width], word);
    }
}

/// Writes as many of the word's low bytes as fit.
#[inline]
fn write(place: &mut [u8], word: u64) {
    match place {
        [byte] => *byte = word as u8,
        _ => place.copy_from_slice(&word.to_le_bytes()[..place.len()]),
    }
}
