//! The standard streams: input is at its end, and both outputs go to the bot's log.

use wasmtime::{
    Result,
    component::{Linker, Resource, WasmList},
};
use wasmtime_wasi::p2::{DynInputStream, DynOutputStream, bindings::sync::io::streams::StreamError};

use super::{Context, Interface, WasiGuest, clocks};
use crate::{meter, prices};

type Input = Resource<DynInputStream>;
type Output = Resource<DynOutputStream>;
type Answer<T> = Result<(Result<T, StreamError>,)>;

pub(super) fn link<T: WasiGuest>(linker: &mut Linker<T>) -> Result<()> {
    Interface::open(linker, "cli/stdin")?.flat("get-stdin", |_, ()| Ok((Input::new_own(0),)))?;
    Interface::open(linker, "cli/stdout")?.flat("get-stdout", |_, ()| Ok((Output::new_own(0),)))?;
    Interface::open(linker, "cli/stderr")?.flat("get-stderr", |_, ()| Ok((Output::new_own(0),)))?;

    let mut streams = Interface::open(linker, "io/streams")?;
    streams
        .resource::<DynInputStream>("input-stream", |_, _| {})?
        .resource::<DynOutputStream>("output-stream", |_, _| {})?
        .flat("[method]input-stream.subscribe", |store, _: (Input,)| Ok((clocks::ready_at(store, 0),)))?
        .flat("[method]output-stream.subscribe", |store, _: (Output,)| Ok((clocks::ready_at(store, 0),)))?
        .flat("[method]output-stream.check-write", |_, _: (Output,)| done(prices::LARGEST_TRANSFER as u64))?;
    for (blocking, and_flush) in [("", ""), ("blocking-", "-and-flush")] {
        streams
            .flat(&format!("[method]input-stream.{blocking}read"), |_, _: (Input, u64)| closed::<Vec<u8>>())?
            .flat(&format!("[method]input-stream.{blocking}skip"), |_, _: (Input, u64)| closed::<u64>())?
            .flat(&format!("[method]output-stream.{blocking}splice"), |_, _: (Output, Input, u64)| closed::<u64>())?
            .flat(&format!("[method]output-stream.{blocking}flush"), |_, _: (Output,)| done(()))?
            .sized(&format!("[method]output-stream.{blocking}write{and_flush}"), write)?
            .sized(&format!("[method]output-stream.{blocking}write-zeroes{and_flush}"), write_zeroes)?;
    }
    Ok(())
}

fn write(store: &mut Context<'_, impl WasiGuest>, (_, bytes): (Output, WasmList<u8>)) -> Answer<()> {
    meter::charge_transfer(store, bytes.len() as u64)?;
    if let Some(mut log) = store.data_mut().log().take() {
        log.write(bytes.as_le_slice(&*store));
        *store.data_mut().log() = Some(log);
    }
    done(())
}

fn write_zeroes(store: &mut Context<'_, impl WasiGuest>, (_, length): (Output, u64)) -> Answer<()> {
    let length = meter::charge_transfer(store, length)?;
    if let Some(log) = store.data_mut().log() {
        log.write(&vec![0; length]);
    }
    done(())
}

fn done<T>(value: T) -> Answer<T> {
    Ok((Ok(value),))
}

fn closed<T>() -> Answer<T> {
    Ok((Err(StreamError::Closed),))
}
