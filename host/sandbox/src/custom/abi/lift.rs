//! Reads what a function returned, by the canonical ABI. Nothing in the guest's memory is trusted.

use bout_core::short_bytes;
use wasmtime::{
    Result, bail,
    component::__internal::{CanonicalAbiInfo, ComponentTypes, InterfaceType},
    ensure, format_err,
};

use super::{Case, Returned, case, cases_layout, next_field};
use crate::custom::{contract::MAX_CALL_BYTES, packed::Packed};

/// What every part of a value counts towards its size, beside its text and its names.
const PART_BYTES: usize = 4;
/// Enough for a step of most games.
const USUAL_BYTES: usize = 512;

/// Decodes the guest's strings.
pub(super) trait Texts {
    /// `place` has a string's pointer and its length.
    fn read(&mut self, place: &[u8]) -> Result<String>;
}

/// `results` is the tuple of the function's results, and `flat` what its core function returned.
pub(super) fn result(
    types: &ComponentTypes,
    memory: &[u8],
    texts: &mut dyn Texts,
    results: InterfaceType,
    flat: u64,
) -> Result<Returned> {
    let InterfaceType::Tuple(results) = results else { bail!("the results are not a tuple") };
    let Some(&ty) = types[results].types.first() else { return Ok(Returned { value: Packed::default(), size: 0 }) };
    let abi = types.canonical_abi(&ty);
    let is_flat = abi.flat_count(1).is_some();
    let mut lifting = Lifting { types, memory, texts, is_flat, value: Packed::with_room(USUAL_BYTES), size: 0 };
    match is_flat {
        true => lifting.load(ty, &flat.to_le_bytes())?,
        false => lifting.load(ty, lifting.items(abi, flat as u32, 1)?)?,
    }
    Ok(Returned { value: lifting.value, size: lifting.size })
}

struct Lifting<'a> {
    types: &'a ComponentTypes,
    memory: &'a [u8],
    texts: &'a mut dyn Texts,
    /// The value is one core value, in which a `bool` or a discriminant has 32 bits.
    is_flat: bool,
    value: Packed,
    size: usize,
}

impl<'a> Lifting<'a> {
    /// `bytes` begins with the value, and is at least as long.
    #[inline(always)]
    fn load(&mut self, ty: InterfaceType, bytes: &[u8]) -> Result<()> {
        self.grow(PART_BYTES)?;
        let word = match ty {
            InterfaceType::Bool => (self.tag(bytes, 1) != 0).into(),
            InterfaceType::U8 => number(bytes, 1),
            InterfaceType::U16 => number(bytes, 2),
            InterfaceType::U32 | InterfaceType::S32 => number(bytes, 4),
            _ => return self.load_other(ty, bytes),
        };
        self.value.push(word);
        Ok(())
    }

    /// The types that are not worth inlining.
    fn load_other(&mut self, ty: InterfaceType, bytes: &[u8]) -> Result<()> {
        let types = self.types;
        let word = match ty {
            InterfaceType::U64 | InterfaceType::S64 => number(bytes, 8),
            InterfaceType::S8 => (number(bytes, 1) as i8 as u32).into(),
            InterfaceType::S16 => (number(bytes, 2) as i16 as u32).into(),
            InterfaceType::Float32 if f32::from_bits(number(bytes, 4) as u32).is_finite() => number(bytes, 4),
            InterfaceType::Float64 if f64::from_bits(number(bytes, 8)).is_finite() => number(bytes, 8),
            InterfaceType::Float32 | InterfaceType::Float64 => bail!("it has a float that is not finite"),
            InterfaceType::Char => char::try_from(number(bytes, 4) as u32)?.into(),
            InterfaceType::Flags(flags) => {
                let (names, abi) = (&types[flags].names, &types[flags].abi);
                let bits = number(bytes, abi.size32 as usize) & ((1 << names.len()) - 1);
                let set = names.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 != 0);
                self.grow(set.map(|(_, name)| PART_BYTES + name.len()).sum())?;
                bits
            }
            InterfaceType::String => {
                let text = self.texts.read(&bytes[..8])?;
                self.grow(text.len())?;
                self.value.push_text(&text);
                return Ok(());
            }
            InterfaceType::List(list) => return self.load_list(types[list].element, bytes),
            InterfaceType::Record(record) => {
                return self.load_fields(types[record].fields.iter().map(|field| (field.name.len(), field.ty)), bytes);
            }
            InterfaceType::Tuple(tuple) => {
                return self.load_fields(types[tuple].types.iter().map(|&ty| (0, ty)), bytes);
            }
            _ => return self.load_case(ty, bytes),
        };
        self.value.push(word);
        Ok(())
    }

    fn load_list(&mut self, item: InterfaceType, bytes: &[u8]) -> Result<()> {
        let (abi, length) = (self.types.canonical_abi(&item), number(&bytes[4..], 4));
        let items = self.items(abi, number(bytes, 4) as u32, length)?;
        self.value.push(length);
        (0..length as usize).try_for_each(|index| self.load(item, &items[index * abi.size32 as usize..]))
    }

    /// `fields` has the length of each one's name, and its type.
    fn load_fields(&mut self, fields: impl Iterator<Item = (usize, InterfaceType)>, bytes: &[u8]) -> Result<()> {
        let mut end = 0;
        for (name_bytes, ty) in fields {
            self.size += name_bytes;
            let offset = next_field(self.types, ty, &mut end);
            self.load(ty, &bytes[offset..])?;
        }
        Ok(())
    }

    fn load_case(&mut self, ty: InterfaceType, bytes: &[u8]) -> Result<()> {
        let layout = cases_layout(self.types, ty).ok_or_else(|| format_err!("a game can't use its type"))?;
        let index = self.tag(bytes, layout.size.into());
        let Case { name_bytes, value } = case(self.types, ty, index)?;
        self.grow(name_bytes)?;
        self.value.push(index);
        value.map_or(Ok(()), |ty| self.load(ty, &bytes[layout.payload_offset32 as usize..]))
    }

    fn tag(&self, bytes: &[u8], width_in_memory: usize) -> u64 {
        number(bytes, if self.is_flat { 4 } else { width_in_memory })
    }

    fn items(&self, abi: &CanonicalAbiInfo, pointer: u32, count: u64) -> Result<&'a [u8]> {
        ensure!(pointer.is_multiple_of(abi.align32), "a pointer is not aligned");
        let length = usize::try_from(count * u64::from(abi.size32))?;
        let items = self.memory.get(pointer as usize..).and_then(|rest| rest.get(..length));
        items.ok_or_else(|| format_err!("a pointer is out of bounds of memory"))
    }

    #[inline(always)]
    fn grow(&mut self, bytes: usize) -> Result<()> {
        self.size += bytes;
        if self.size <= MAX_CALL_BYTES { Ok(()) } else { Err(too_large()) }
    }
}

#[cold]
fn too_large() -> wasmtime::Error {
    format_err!("it has over {}", short_bytes(MAX_CALL_BYTES as u64))
}

#[inline]
pub(super) fn number(bytes: &[u8], width: usize) -> u64 {
    bytes[..width].iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
