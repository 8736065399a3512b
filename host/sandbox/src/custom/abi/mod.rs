//! Calls a component's function with [`Packed`] values, whose types are known only at run time.

mod component;
mod direct;
mod lift;
mod lower;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use wasmtime::{
    Result,
    component::{
        __internal::{ComponentTypes, InterfaceType, wasmtime_environ::component::VariantInfo},
        Func,
    },
    format_err,
};

use super::{contract::MAX_CALL_BYTES, packed::Packed, running::Context};
use crate::{
    direct::Function,
    linked::{Linked, Started},
};

/// For the store's own limit, which covers strings. It is above what UTF-16 takes for the largest result, so it never
/// refuses one that bout allows.
pub(super) const MAX_COPIED_BYTES: usize = 2 * MAX_CALL_BYTES;

/// A result that is of its type, has only finite floats, and is no larger than [`MAX_CALL_BYTES`].
pub(super) struct Returned {
    pub value: Packed,
    /// About its length as JSON, and the same on every machine.
    pub size: usize,
}

/// An exported function, on either path.
pub(crate) enum Export {
    Component(Func),
    Direct(Function, Arc<ComponentTypes>),
}

impl Export {
    pub(super) fn find(
        linked: &Linked,
        started: &Started<'_>,
        store: &mut Context<'_>,
        interface: &str,
        name: &str,
    ) -> Result<Self> {
        match started {
            Started::Component(instance) => {
                let function = instance.get_func(store, linked.export(interface, name)?);
                function.map(Self::Component).ok_or_else(|| format_err!("`{name}` is not a function"))
            }
            Started::Direct(instance) => {
                Ok(Self::Direct(instance.function(store, Some(interface), name)?, instance.types().clone()))
            }
        }
    }

    /// `arguments` has a value for each parameter, one after the other.
    pub(super) fn call(&self, store: &mut Context<'_>, arguments: &Packed) -> Result<Returned> {
        match self {
            Self::Component(function) => component::call(*function, store, arguments),
            Self::Direct(function, types) => direct::call(function, types, store, arguments),
        }
    }
}

/// The bytes that a number, a `bool` or a `char` takes in memory, which are its alignment too.
///
/// Most parts of a value are of these types, so they are handled inline, with no look-up.
#[inline(always)]
fn scalar_bytes(ty: InterfaceType) -> Option<usize> {
    match ty {
        InterfaceType::Bool | InterfaceType::U8 | InterfaceType::S8 => Some(1),
        InterfaceType::U16 | InterfaceType::S16 => Some(2),
        InterfaceType::U32 | InterfaceType::S32 | InterfaceType::Float32 | InterfaceType::Char => Some(4),
        InterfaceType::U64 | InterfaceType::S64 | InterfaceType::Float64 => Some(8),
        _ => None,
    }
}

/// Where a field of this type begins, if the fields before it end at `end`. That moves to the field's own end.
#[inline(always)]
fn next_field(types: &ComponentTypes, ty: InterfaceType, end: &mut usize) -> usize {
    let Some(bytes) = scalar_bytes(ty) else { return types.canonical_abi(&ty).next_field32_size(end) };
    let begin = (*end + bytes - 1) & !(bytes - 1);
    *end = begin + bytes;
    begin
}

/// One case of an enum, a variant, an option or a result.
struct Case {
    name_bytes: usize,
    value: Option<InterfaceType>,
}

#[inline(always)]
fn cases_layout(types: &ComponentTypes, ty: InterfaceType) -> Option<&VariantInfo> {
    match ty {
        InterfaceType::Enum(ty) => Some(&types[ty].info),
        InterfaceType::Variant(ty) => Some(&types[ty].info),
        InterfaceType::Option(ty) => Some(&types[ty].info),
        InterfaceType::Result(ty) => Some(&types[ty].info),
        _ => None,
    }
}

#[inline(always)]
fn case(types: &ComponentTypes, ty: InterfaceType, index: u64) -> Result<Case> {
    let at = index as usize;
    let found = match ty {
        InterfaceType::Enum(ty) if at < types[ty].names.len() => Some((types[ty].names[at].len(), None)),
        InterfaceType::Variant(ty) => types[ty].cases.get_index(at).map(|(name, &value)| (name.len(), value)),
        InterfaceType::Option(ty) => [None, Some(types[ty].ty)].get(at).map(|&value| (0, value)),
        InterfaceType::Result(ty) => [types[ty].ok, types[ty].err].get(at).map(|&value| (0, value)),
        _ => None,
    };
    found.map(|(name_bytes, value)| Case { name_bytes, value }).ok_or_else(|| out_of_range(index))
}

#[cold]
fn out_of_range(index: u64) -> wasmtime::Error {
    format_err!("discriminant {index} is out of range")
}
