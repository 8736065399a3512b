//! The call through wasmtime's component layer.
//!
//! wasmtime's own type for dynamic values, `Val`, allocates for every part and every name, which took most of a cheap
//! game's time. So this implements the traits behind its typed calls. They are outside its stable API, but the meter pins
//! its version.
#![expect(unsafe_code, reason = "wasmtime's traits for typed calls")]

use std::mem::MaybeUninit;

use wasmtime::{
    AsContextMut, Result, ValRaw, bail,
    component::{
        __internal::{
            CanonicalAbiInfo, InstanceType, InterfaceType, LiftContext, LowerContext,
            wasmtime_environ::component::MAX_FLAT_PARAMS,
        },
        ComponentNamedList, ComponentType, Func, Lift, Lower, TypedFunc,
    },
};

use super::{
    Returned,
    lift::{self, Texts},
    lower::{self, Receiver},
};
use crate::custom::packed::Packed;

pub(super) fn call(function: Func, store: impl AsContextMut, arguments: &Packed) -> Result<Returned> {
    // SAFETY: both types follow the function's own type, whatever that is.
    unsafe { TypedFunc::<Arguments<'_>, Returned>::new_unchecked(function) }.call(store, Arguments(arguments))
}

struct Arguments<'a>(&'a Packed);

// SAFETY: this is room for the parameters of any core function, and all of it is written. A function reads only its own.
unsafe impl ComponentType for Arguments<'_> {
    type Lower = [ValRaw; MAX_FLAT_PARAMS];
    const ABI: CanonicalAbiInfo = CanonicalAbiInfo::ZERO;

    fn typecheck(_: &InterfaceType, _: &InstanceType<'_>) -> Result<()> {
        Ok(())
    }
}

// SAFETY: it stands for all parameters.
unsafe impl ComponentNamedList for Arguments<'_> {}

// SAFETY: as for `ComponentType`.
unsafe impl Lower for Arguments<'_> {
    fn linear_lower_to_flat<T>(
        &self,
        cx: &mut LowerContext<'_, T>,
        ty: InterfaceType,
        flat: &mut MaybeUninit<Self::Lower>,
    ) -> Result<()> {
        lower::arguments(cx.types, cx, ty, self.0, flat.write([ValRaw::u64(0); MAX_FLAT_PARAMS]))
    }

    fn linear_lower_to_memory<T>(&self, _: &mut LowerContext<'_, T>, _: InterfaceType, _: usize) -> Result<()> {
        bail!("arguments are never part of another value")
    }
}

// SAFETY: a core function returns at most one value. It replaces the first parameter, so it is initialised in any case.
unsafe impl ComponentType for Returned {
    type Lower = ValRaw;
    const ABI: CanonicalAbiInfo = CanonicalAbiInfo::ZERO;

    fn typecheck(_: &InterfaceType, _: &InstanceType<'_>) -> Result<()> {
        Ok(())
    }
}

// SAFETY: it stands for all results.
unsafe impl ComponentNamedList for Returned {}

// SAFETY: as for `ComponentType`.
unsafe impl Lift for Returned {
    fn linear_lift_from_flat(cx: &mut LiftContext<'_>, ty: InterfaceType, flat: &ValRaw) -> Result<Self> {
        lift::result(cx.types, cx.memory(), cx, ty, flat.get_u64())
    }

    fn linear_lift_from_memory(_: &mut LiftContext<'_>, _: InterfaceType, _: &[u8]) -> Result<Self> {
        bail!("results are never part of another value")
    }
}

impl<T> Receiver for LowerContext<'_, T> {
    fn allocate(&mut self, align: u32, bytes: usize) -> Result<usize> {
        self.realloc(0, 0, align, bytes)
    }

    fn memory(&mut self) -> &mut [u8] {
        self.as_slice_mut()
    }

    fn text(&mut self, text: &str) -> Result<[u32; 2]> {
        let mut flat = MaybeUninit::new([ValRaw::u64(0); 2]);
        text.linear_lower_to_flat(self, InterfaceType::String, &mut flat)?;
        // SAFETY: it was initialised above.
        Ok(unsafe { flat.assume_init() }.map(|raw| raw.get_u32()))
    }
}

impl Texts for LiftContext<'_> {
    fn read(&mut self, place: &[u8]) -> Result<String> {
        String::linear_lift_from_memory(self, InterfaceType::String, place)
    }
}
