//! What a bot does not have: files, a network, a terminal, an environment, arguments or a way to exit.

use bout_core::Fault;
use wasmtime::{
    Result,
    component::{Linker, Resource, WasmStr},
};
use wasmtime_wasi::p2::bindings::{
    cli::{terminal_input::TerminalInput, terminal_output::TerminalOutput},
    filesystem::types::Descriptor,
    sockets::{
        ip_name_lookup::ResolveAddressStream,
        network::{ErrorCode, IpAddressFamily, Network},
        tcp::TcpSocket,
        udp::UdpSocket,
    },
};

use super::{Interface, WasiGuest};
use crate::reported::Reported;

pub(super) fn link<T: WasiGuest>(linker: &mut Linker<T>) -> Result<()> {
    Interface::open(linker, "cli/environment")?
        .flat("get-environment", |_, ()| Ok((Vec::<(String, String)>::new(),)))?
        .flat("get-arguments", |_, ()| Ok((Vec::<String>::new(),)))?
        .flat("initial-cwd", |_, ()| Ok((None::<String>,)))?;
    Interface::open(linker, "cli/exit")?
        .flat("exit", |_, (status,): (Result<(), ()>,)| exit(status.is_err().into()))?
        .flat("exit-with-code", |_, (status,): (u8,)| exit(status))?;
    Interface::open(linker, "cli/terminal-stdin")?
        .flat("get-terminal-stdin", |_, ()| Ok((None::<Resource<TerminalInput>>,)))?;
    for stream in ["stdout", "stderr"] {
        Interface::open(linker, &format!("cli/terminal-{stream}"))?
            .flat(&format!("get-terminal-{stream}"), |_, ()| Ok((None::<Resource<TerminalOutput>>,)))?;
    }
    Interface::open(linker, "filesystem/preopens")?
        .flat("get-directories", |_, ()| Ok((Vec::<(Resource<Descriptor>, String)>::new(),)))?;

    Interface::open(linker, "sockets/network")?.resource::<Network>("network", |_, _| {})?;
    Interface::open(linker, "sockets/instance-network")?
        .flat("instance-network", |_, ()| Ok((Resource::<Network>::new_own(0),)))?;
    Interface::open(linker, "sockets/ip-name-lookup")?
        .flat("resolve-addresses", |_, _: (Resource<Network>, WasmStr)| denied::<ResolveAddressStream>())?;
    Interface::open(linker, "sockets/tcp-create-socket")?
        .flat("create-tcp-socket", |_, _: (IpAddressFamily,)| denied::<TcpSocket>())?;
    Interface::open(linker, "sockets/udp-create-socket")?
        .flat("create-udp-socket", |_, _: (IpAddressFamily,)| denied::<UdpSocket>())?;
    Ok(())
}

fn exit(status: u8) -> Result<()> {
    let how = if status == 0 { "it exited" } else { "it exited with an error" };
    Err(Reported { kind: Fault::Crash, message: format!("{how}, but a bot must return from every call") }.into())
}

fn denied<T: 'static>() -> Result<(Result<Resource<T>, ErrorCode>,)> {
    Ok((Err(ErrorCode::AccessDenied),))
}
