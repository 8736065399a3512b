//! Bots that use their fuel, against the same source outside the sandbox.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};

use crate::{
    goals::at_most,
    stopwatch::{Bench, Timing, checkout},
    yardsticks,
};

const KERNELS: [(&str, f64); 3] = [("search", 2.0), ("paths", 1.3), ("network", 2.5)];

fn own_file(path: &str) -> PathBuf {
    checkout("host/cli/benches/performance").join(path)
}

/// The folder of the programs that `scripts/need` installs for these arguments.
fn need(bench: &Bench, line: &str) -> Result<PathBuf> {
    Ok(String::from_utf8(bench.output(bench.command(checkout("scripts/need"), line))?)?.trim().into())
}

pub fn kernels(bench: &Bench) -> Result<()> {
    fs::write(bench.path("empty.wasm"), yardsticks::empty_bot()?)?;
    let toolchains = need(bench, "toolchains")?;
    // Vectors as wide as WebAssembly's, and no fused multiply-add, which would change the checksum.
    let (c_processor, rust_processor) =
        if cfg!(target_arch = "x86_64") { ("x86_64_v2", "x86-64-v2") } else { ("baseline", "generic") };
    let c = format!("cc -std=gnu23 -O2 -mcpu={c_processor} -ffp-contract=off c/bot.c -o native-c");
    let rust = format!(
        "--edition 2024 -Copt-level=3 -Cpanic=abort -Ctarget-cpu={rust_processor} rust/src/lib.rs -o native-rust"
    );
    let c_files = [("main.c", "bot.c"), ("kernels.h", "kernels.h")];
    for (language, files, compile) in [
        ("c", &c_files[..], bench.command(toolchains.join("zig"), &c)),
        ("rust", &[("kernels.rs", "src/lib.rs")], bench.command("rustc", &rust)),
    ] {
        bench.json(&format!("new {language} --lang {language}"))?;
        for (from, to) in files {
            fs::copy(own_file("kernels").join(from), bench.path(language).join(to))?;
        }
        bench.json(&format!("build {language} --out {language}.wasm"))?;
        bench.output(compile)?;
        KERNELS.into_iter().try_for_each(|(kernel, goal)| race_kernel(bench, language, kernel, goal))?;
    }
    Ok(())
}

/// A folder is optimised, and the file that was built from it is a stranger's.
fn race_kernel(bench: &Bench, language: &str, kernel: &str, goal: f64) -> Result<()> {
    let native = || bench.command(bench.path(&format!("native-{language}")), kernel);
    let lines = ["", ".wasm"].map(|ending| {
        format!("match bot={language}{ending} empty.wasm --fuel 1G --jobs 1 --param bot.kernel={kernel}")
    });
    let checksum = String::from_utf8(bench.output(native())?)?;
    for line in &lines {
        let logged = &bench.json(&format!("{line} --logs"))?["logs"][0][0]["text"];
        ensure!(logged == checksum.trim(), "{kernel} in {language} gives {logged} as a bot, and {checksum} natively");
    }
    let [optimised, plain, native] = bench.race(7, [bench.bout(&lines[0]), bench.bout(&lines[1]), native()])?;
    at_most(&format!("{kernel} in {language}, optimised"), &optimised, "native", &native, goal);
    at_most(&format!("{kernel} in {language}, as a stranger's file"), &plain, "native", &native, goal);
    Ok(())
}

/// Every language's trapper plays the same matches, so the interpreters are given the house bot's calls.
pub fn scripts(bench: &Bench) -> Result<()> {
    const MATCHES: u64 = 600;
    let league = |bot: &str| format!("league --bot trapper={bot} --bot cadence --per-pair {MATCHES} --jobs 1");
    let pairs = bench.json(&format!("{} --out recorded", league("trapper")))?["pairs"].take();
    let mut calls = Vec::new();
    for number in 0..MATCHES {
        bench.json(&format!("rerun recorded --match {number} --bot trapper --calls {number}.calls"))?;
        calls.push(format!("../{number}.calls"));
    }
    let node = need(bench, "toolchains")?.join("node");
    let python = need(bench, "conda python-3.14 python=3.14")?.join("python");
    for (language, script, name, interpreter, line) in [
        ("js", "trapper-module.js", "node --jitless", node, "--jitless timed.mjs"),
        ("python", "trapper.py", "CPython", python, "timed.py"),
    ] {
        let (folder, driver) = (bench.path(language), line.trim_start_matches("--jitless "));
        bench.json(&format!("new {language} --lang {language}"))?;
        let main = Path::new("bot").with_extension(Path::new(script).extension().unwrap_or_default());
        fs::copy(checkout("bots/scripts").join(script), folder.join(main))?;
        fs::copy(own_file("interpreted").join(driver), folder.join(driver))?;
        fs::copy(checkout("bots/scripts").join(script), bench.path(script))?;
        ensure!(bench.json(&league(script))?["pairs"] == pairs, "{script} plays otherwise than the house bot");

        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..5 {
            ours.push(bench.race_cold(1, &mut [bench.bout(&league(script))])?[0].median());
            let mut timed = Command::new(&interpreter);
            timed.args(line.split(' ')).args(&calls).current_dir(&folder).env("PYTHONPATH", "bout-sdk");
            theirs.push(String::from_utf8(bench.output(timed)?)?.trim().parse()?);
        }
        let [ours, theirs] = [ours, theirs].map(|seconds| Timing::of(seconds).per(MATCHES));
        at_most(&format!("{script} against cadence, a match"), &ours, name, &theirs, 3.0);
    }
    Ok(())
}
