//! Timing whole processes in turns, so that a slow moment of the machine falls on every side alike.

use std::{
    env, fmt, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

/// The folder that every timed run may write, and that is emptied before it.
pub const OUT: &str = "out";

pub struct Bench(TempDir);

/// Seconds, sorted, and the most memory that any run held.
pub struct Timing {
    seconds: Vec<f64>,
    pub peak_bytes: u64,
}

impl Bench {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, program: impl Into<PathBuf>, line: &str) -> Command {
        let mut command = Command::new(program.into());
        command.args(line.split_whitespace()).current_dir(self.0.path()).env("BOUT_CACHE_DIR", self.path("cache"));
        command
    }

    pub fn bout(&self, line: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_bout"), line)
    }

    pub fn yardstick(&self, line: &str) -> Result<Command> {
        Ok(self.command(env::current_exe()?, line))
    }

    pub fn output(&self, mut command: Command) -> Result<Vec<u8>> {
        let output = command.output()?;
        ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
        Ok(output.stdout)
    }

    pub fn json(&self, line: &str) -> Result<Value> {
        Ok(serde_json::from_slice(&self.output(self.bout(&format!("{line} --json")))?)?)
    }

    /// One untimed round fills the caches.
    pub fn race<const N: usize>(&self, rounds: usize, mut sides: [Command; N]) -> Result<[Timing; N]> {
        self.race_cold(1, &mut sides)?;
        self.race_cold(rounds, &mut sides)
    }

    pub fn race_cold<const N: usize>(&self, rounds: usize, sides: &mut [Command; N]) -> Result<[Timing; N]> {
        let mut timings = [(); N].map(|()| Timing::of(Vec::new()));
        for _ in 0..rounds {
            for (side, timing) in sides.iter_mut().zip(&mut timings) {
                let _ = fs::remove_dir_all(self.path(OUT));
                let started = Instant::now();
                timing.peak_bytes = timing.peak_bytes.max(run_for_peak(side)?);
                timing.seconds.push(started.elapsed().as_secs_f64());
            }
        }
        Ok(timings.map(|timing| Timing { peak_bytes: timing.peak_bytes, ..Timing::of(timing.seconds) }))
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library does not give a child's peak memory")]
fn run_for_peak(command: &mut Command) -> Result<u64> {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};

    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    ensure!(child.wait()?.success(), "{command:?} failed");
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the handle is open until `child` is dropped, and the size is that of `memory`.
    unsafe { K32GetProcessMemoryInfo(child.as_raw_handle(), &mut memory, size_of::<PROCESS_MEMORY_COUNTERS>() as u32) };
    Ok(memory.PeakWorkingSetSize as u64)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library does not give a child's peak memory")]
fn run_for_peak(command: &mut Command) -> Result<u64> {
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and the child is ours and not yet waited for.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage);
        usage
    };
    ensure!(status == 0, "{command:?} failed");
    Ok(usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 })
}

impl Timing {
    pub fn of(mut seconds: Vec<f64>) -> Self {
        seconds.sort_by(f64::total_cmp);
        Self { seconds, peak_bytes: 0 }
    }

    pub fn median(&self) -> f64 {
        self.seconds[self.seconds.len() / 2]
    }

    pub fn per(self, matches: u64) -> Self {
        Self { seconds: self.seconds.iter().map(|seconds| seconds / matches as f64).collect(), ..self }
    }
}

/// The median, and half the distance between the quartiles.
impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (median, count) = (self.median(), self.seconds.len());
        let spread = 50.0 * (self.seconds[3 * count / 4] - self.seconds[count / 4]) / median;
        let (scale, unit) =
            [(1.0, "s"), (1e3, "ms")].into_iter().find(|(scale, _)| median * scale >= 1.0).unwrap_or((1e6, "µs"));
        write!(f, "{:.1} {unit} ±{spread:.0}%", median * scale)
    }
}

pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}
