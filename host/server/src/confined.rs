//! Compiling and trying a stranger's bot in a child process, so that whatever that takes can't harm the server.

use std::{
    process::{Command, Output, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail};
use bout_core::short_bytes;
use serde_json::Value;
use tokio::{io::AsyncWriteExt, time::timeout};

/// The exit status of a child that had set itself up, and was then refused memory. Any other failure is the server's.
pub const OVER_MEMORY_STATUS: u8 = 4;
/// The exit status of a child whose watchdog found it over its processor time.
pub(crate) const OVER_TIME_STATUS: u8 = 5;

/// Processor time is the limit, since it does not depend on the load. The clock only catches a child that hangs.
const CLOCK_FACTOR: u32 = 10;

/// What a child process may take.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// Of processor time.
    pub seconds: u32,
    /// Bytes.
    pub memory: u64,
}

/// How a bot's trial ended.
pub(crate) enum Verdict {
    /// With what the child printed.
    Admitted(Vec<u8>),
    /// With the reason.
    Refused(String),
    /// With the referee's message.
    GameFailed(String),
}

/// The child reads the parts of `input` one after the other. `work` says what it does, for a refusal. An error is the host's.
pub(crate) async fn try_bot(command: Command, input: &[&[u8]], allowance: Allowance, work: &str) -> Result<Verdict> {
    let output = match run(command, input, allowance).await? {
        Ok(output) if output.status.success() => return Ok(Verdict::Admitted(output.stdout)),
        Ok(output) => output,
        Err(excess) => return Ok(Verdict::Refused(format!("{work} {excess}"))),
    };
    let answer = serde_json::from_slice(&output.stdout).unwrap_or(Value::Null);
    match (output.status.code(), answer["refusal"].as_str(), answer["game_failure"].as_str()) {
        (Some(1), Some(refusal), _) => Ok(Verdict::Refused(refusal.into())),
        (Some(1), _, Some(message)) => Ok(Verdict::GameFailed(message.into())),
        _ => Err(failure(&output)),
    }
}

/// What a command prints for the bot on its input, within the allowance. Call it outside any asynchronous task.
pub(crate) fn compile_confined(command: Command, bytes: &[u8], allowance: Allowance) -> Result<Vec<u8>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    match runtime.block_on(run(command, &[bytes], allowance))? {
        Ok(output) if output.status.success() => Ok(output.stdout),
        Ok(output) => Err(failure(&output)),
        Err(excess) => bail!("compiling it {excess}, or raise --admission-seconds or --admission-memory"),
    }
}

/// The child's output, or the limit that it passed.
async fn run(mut command: Command, input: &[&[u8]], allowance: Allowance) -> Result<Result<Output, String>> {
    #[cfg(unix)]
    confine(&mut command, allowance);
    if !cfg!(target_os = "linux") {
        crate::watchdog::request(&mut command, allowance);
    }
    let mut command = tokio::process::Command::from(command);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    // Forking a process with this much address space takes a while.
    let spawned = tokio::task::spawn_blocking(move || command.spawn()).await?;
    let mut child = spawned.context("the process that compiles bots could not be started")?;
    let mut stdin = child.stdin.take().context("the child has no input")?;
    // A child that stops reading says why by its status.
    let feed = async move {
        for part in input {
            drop(stdin.write_all(part).await);
        }
    };
    let ended = async { tokio::join!(feed, child.wait_with_output()).1 };

    let too_slow = format!("took over {} s of processor time; make it smaller or faster", allowance.seconds);
    let Ok(output) = timeout(Duration::from_secs(allowance.seconds.into()) * CLOCK_FACTOR, ended).await else {
        return Ok(Err(too_slow));
    };
    let output = output?;
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&output.status) == Some(libc::SIGXCPU) {
        return Ok(Err(too_slow));
    }
    Ok(match output.status.code().and_then(|code| u8::try_from(code).ok()) {
        Some(OVER_MEMORY_STATUS) => {
            Err(format!("needs over {} of memory; make it smaller", short_bytes(allowance.memory)))
        }
        Some(OVER_TIME_STATUS) => Err(too_slow),
        _ => Ok(output),
    })
}

fn failure(Output { status, stderr, .. }: &Output) -> anyhow::Error {
    anyhow!("the process that compiles bots failed ({status}): {}", String::from_utf8_lossy(stderr).trim())
}

/// Limits written memory and not address space, of which the sandbox reserves gigabytes that it never touches.
/// That limit is a soft one, so that the child can lift it while it starts its threads.
#[cfg(unix)]
#[expect(unsafe_code, reason = "system calls between fork and exec")]
fn confine(command: &mut Command, Allowance { seconds, memory }: Allowance) {
    let seconds = libc::rlim_t::from(seconds);
    let limits = [
        (libc::RLIMIT_CPU, seconds, seconds + 1),
        (libc::RLIMIT_DATA, memory, libc::RLIM_INFINITY),
        (libc::RLIMIT_CORE, 0, 0),
    ];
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
            // macOS refuses to limit memory this way, which leaves that to the watchdog.
            if failed && cfg!(target_os = "linux") {
                return Err(std::io::Error::last_os_error());
            }
        }
        Ok(())
    };
    // SAFETY: `apply` neither allocates nor locks.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, apply) };
}
