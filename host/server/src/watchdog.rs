//! Holds a child process to its allowance where the system does not: Windows has no `setrlimit`, and macOS's does not
//! limit memory. The child watches itself, so the limits hold even if the server is killed.

use std::{env, io, process, thread, time::Duration};

use crate::confined::{Allowance, OVER_MEMORY_STATUS, OVER_TIME_STATUS};

const VARIABLE: &str = "BOUT_CHILD_ALLOWANCE";
const INTERVAL: Duration = Duration::from_millis(10);

/// What this process has taken so far.
struct Usage {
    processor_time: Duration,
    peak_bytes: u64,
}

/// The server's side.
pub(crate) fn request(child: &mut process::Command, Allowance { seconds, memory }: Allowance) {
    child.env(VARIABLE, format!("{seconds} {memory}"));
}

/// The child's side: if the server asked for it, starts a thread that ends the process when it passes its allowance.
pub fn start_watchdog() -> io::Result<()> {
    let parse = |text: String| {
        let (seconds, memory) = text.split_once(' ')?;
        Some(Allowance { seconds: seconds.parse().ok()?, memory: memory.parse().ok()? })
    };
    let Some(Allowance { seconds, memory }) = env::var(VARIABLE).ok().and_then(parse) else { return Ok(()) };
    let watch = move || {
        loop {
            let Usage { processor_time, peak_bytes } = usage();
            if peak_bytes > memory {
                process::exit(OVER_MEMORY_STATUS.into());
            }
            if processor_time > Duration::from_secs(seconds.into()) {
                process::exit(OVER_TIME_STATUS.into());
            }
            thread::sleep(INTERVAL);
        }
    };
    thread::Builder::new().spawn(watch).map(drop)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "a system call")]
fn usage() -> Usage {
    // SAFETY: zeros are a valid `rusage`, and the call gets a valid pointer.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Usage {
        processor_time: duration(usage.ru_utime) + duration(usage.ru_stime),
        peak_bytes: usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 },
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "system calls")]
fn usage() -> Usage {
    use windows_sys::Win32::{
        Foundation::FILETIME,
        System::{
            ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS},
            Threading::{GetCurrentProcess, GetProcessTimes},
        },
    };

    let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the pointers are to locals of the types and the size that the calls expect.
    unsafe {
        GetProcessTimes(GetCurrentProcess(), &mut created, &mut ended, &mut kernel, &mut user);
        K32GetProcessMemoryInfo(GetCurrentProcess(), &mut memory, size_of::<PROCESS_MEMORY_COUNTERS>() as u32);
    }
    let ticks = |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Usage {
        processor_time: Duration::from_nanos((ticks(kernel) + ticks(user)) * 100),
        // Committed memory, without the address space that is only reserved.
        peak_bytes: memory.PeakPagefileUsage as u64,
    }
}
