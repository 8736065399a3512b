//! Trying a stranger's bot in a child process, so that whatever compiling it takes can't harm the server.

use std::{
    process::{Command, Output, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, bail};
use bout_core::short_bytes;
use serde_json::Value;
use tokio::{io::AsyncWriteExt, time::timeout};

/// Processor time is the limit, since it does not depend on the load. The clock only catches a child that hangs.
const CLOCK_FACTOR: u32 = 10;

#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub seconds: u32,
    /// Bytes.
    pub memory: u64,
}

/// The trial of a bot that is admitted, or why it is refused. An error is the host's.
pub(crate) async fn admit(mut command: Command, bytes: &[u8], allowance: Allowance) -> Result<Result<Value, String>> {
    #[cfg(unix)]
    confine(&mut command, allowance);
    let mut command = tokio::process::Command::from(command);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    let mut child = command.spawn().context("the process that admits bots could not be started")?;
    let mut stdin = child.stdin.take().context("the child has no input")?;
    // A child that stops reading says why by its status.
    let feed = async move { drop(stdin.write_all(bytes).await) };
    let ended = async { tokio::join!(feed, child.wait_with_output()).1 };

    let too_slow = format!(
        "compiling it and playing its trial matches took over {} s of processor time; make it smaller or faster",
        allowance.seconds
    );
    let Ok(output) = timeout(Duration::from_secs(allowance.seconds.into()) * CLOCK_FACTOR, ended).await else {
        return Ok(Err(too_slow));
    };
    let Output { status, stdout, stderr } = output?;
    let (answer, said) = (serde_json::from_slice(&stdout).unwrap_or(Value::Null), String::from_utf8_lossy(&stderr));
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&status) == Some(libc::SIGXCPU) {
        return Ok(Err(too_slow));
    }
    match (status.code(), answer["refusal"].as_str()) {
        (Some(0), _) if answer["admitted"] == true => Ok(Ok(answer)),
        (Some(1), Some(refusal)) => Ok(Err(refusal.into())),
        // Each of the host's ways of running out names memory, or the threads that it had none for.
        _ if said.contains("memory") || said.contains("threads") => Ok(Err(format!(
            "compiling it and playing its trial matches needs over {} of memory; make it smaller",
            short_bytes(allowance.memory)
        ))),
        _ => bail!("the process that admits bots failed ({status}): {}", said.trim()),
    }
}

/// Limits written memory and not address space, of which the sandbox reserves gigabytes that it never touches.
#[cfg(unix)]
#[expect(unsafe_code, reason = "system calls between fork and exec")]
fn confine(command: &mut Command, Allowance { seconds, memory }: Allowance) {
    let seconds = libc::rlim_t::from(seconds);
    let limits =
        [(libc::RLIMIT_CPU, seconds, seconds + 1), (libc::RLIMIT_DATA, memory, memory), (libc::RLIMIT_CORE, 0, 0)];
    let apply = move || {
        for (resource, soft, hard) in limits {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: both calls get a valid pointer.
            let failed = unsafe {
                libc::getrlimit(resource, &mut limit) != 0 || {
                    limit = libc::rlimit { rlim_cur: soft.min(limit.rlim_max), rlim_max: hard.min(limit.rlim_max) };
                    libc::setrlimit(resource, &limit) != 0
                }
            };
            // macOS refuses to limit memory this way, and does without.
            if failed && cfg!(target_os = "linux") {
                return Err(std::io::Error::last_os_error());
            }
        }
        Ok(())
    };
    // SAFETY: `apply` neither allocates nor locks.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, apply) };
}
