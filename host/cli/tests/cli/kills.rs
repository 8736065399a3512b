//! A kill at any write, sync, rename or unlink leaves a folder that the same command finishes, with the same results.
#![expect(unsafe_code, reason = "tracing a child's system calls")]

use std::{
    fs, mem,
    os::unix::process::CommandExt,
    process::{Command, Stdio},
};

use libc::{c_long, pid_t};

use crate::{
    ladder::server::{Server, token},
    support::{Scratch, files_in},
};

const CHANGING_CALLS: &[c_long] = &[
    libc::SYS_write,
    libc::SYS_writev,
    libc::SYS_pwrite64,
    libc::SYS_ftruncate,
    libc::SYS_fsync,
    libc::SYS_fdatasync,
    libc::SYS_renameat2,
    libc::SYS_unlinkat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_renameat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_rename,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_unlink,
];

/// Kills the command as it enters its `nth` changing call, counted over all threads. False if it ends before that.
/// strace can't do this, since it counts for each thread.
fn is_killed_at(mut command: Command, nth: usize) -> bool {
    // SAFETY: system calls with valid arguments, on this thread's own child.
    unsafe {
        command.pre_exec(|| {
            if libc::ptrace(libc::PTRACE_TRACEME, 0, 0, 0) == 0 { Ok(()) } else { Err(std::io::Error::last_os_error()) }
        });
        let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap().id() as pid_t;
        let (mut status, mut calls) = (0, 0);
        libc::waitpid(child, &mut status, 0);
        let options = libc::PTRACE_O_TRACESYSGOOD | libc::PTRACE_O_TRACECLONE | libc::PTRACE_O_EXITKILL;
        libc::ptrace(libc::PTRACE_SETOPTIONS, child, 0, options as c_long);
        libc::ptrace(libc::PTRACE_SYSCALL, child, 0, 0 as c_long);
        loop {
            let thread = libc::waitpid(-1, &mut status, libc::__WALL | libc::__WNOTHREAD);
            assert!(thread > 0);
            if !libc::WIFSTOPPED(status) {
                if thread != child {
                    continue;
                }
                assert!(calls >= nth || (libc::WIFEXITED(status) && libc::WEXITSTATUS(status) == 0));
                return calls >= nth;
            }
            let mut info: libc::ptrace_syscall_info = mem::zeroed();
            libc::ptrace(libc::PTRACE_GET_SYSCALL_INFO, thread, mem::size_of_val(&info), &raw mut info);
            if info.op == libc::PTRACE_SYSCALL_INFO_ENTRY && CHANGING_CALLS.contains(&(info.u.entry.nr as c_long)) {
                calls += 1;
                if calls == nth {
                    libc::kill(child, libc::SIGKILL);
                }
            }
            let signal = libc::WSTOPSIG(status);
            let is_ours = [libc::SIGTRAP, libc::SIGSTOP].contains(&(signal & 0x7f));
            libc::ptrace(libc::PTRACE_SYSCALL, thread, 0, c_long::from(if is_ours { 0 } else { signal }));
        }
    }
}

/// For each call, starts from a copy of `before` as `out`, kills `line` there, and lets `recover` check the rest.
fn kill_at_every_call(scratch: &Scratch, before: Option<&str>, line: &str, recover: impl Fn()) {
    let words: Vec<_> = line.split_whitespace().collect();
    for nth in 1.. {
        let _ = fs::remove_dir_all(scratch.path("out"));
        if let Some(before) = before {
            scratch.copy_from(&scratch.path(before), "out");
        }
        if !is_killed_at(scratch.command(&words), nth) {
            println!("{line}: {} kills", nth - 1);
            return assert!(nth > 20, "only {nth} calls were seen");
        }
        recover();
    }
}

#[track_caller]
fn assert_is_whole(scratch: &Scratch, expected: &serde_json::Value) {
    assert_eq!(scratch.json("verify out --rules-only")["hash"], expected["hash"]);
    assert!(files_in(&scratch.path("out")).keys().all(|file| !file.to_str().unwrap().starts_with("league.db-")));
}

const TWO_BOTS: &str = "league --bot rusher --bot turtle --per-pair 4";

#[test]
fn a_new_league() {
    let scratch = Scratch::new();
    let (expected, line) = (scratch.json(TWO_BOTS), format!("{TWO_BOTS} --out out"));
    kill_at_every_call(&scratch, None, &line, || {
        let resumed = scratch.run("league --resume --out out");
        if resumed.status != Some(0) {
            let is_unbegun = ["never started", "contains no league"].iter().any(|words| resumed.stderr.contains(words));
            assert!(is_unbegun, "{}", resumed.stderr);
            scratch.run(&line).exits(0);
        }
        assert_is_whole(&scratch, &expected);
    });
}

#[test]
fn a_league_that_gains_a_bot() {
    let scratch = Scratch::new();
    scratch.run(&format!("{TWO_BOTS} --out before")).exits(0);
    let (expected, line) =
        (scratch.json(&format!("{TWO_BOTS} --bot sniper")), "league --resume --out out --bot sniper");
    kill_at_every_call(&scratch, Some("before"), line, || {
        let shown = scratch.run("show out");
        assert!(shown.status == Some(0) || shown.stderr.contains("--resume"), "{}", shown.stderr);
        let stderr = scratch.run(line).exits(0).stderr;
        assert!(stderr.contains("kept"), "the first matches were played again: {stderr}");
        assert_is_whole(&scratch, &expected);
    });
}

#[test]
fn a_merge() {
    let scratch = Scratch::new();
    let expected = scratch.json(TWO_BOTS);
    for number in [1, 2] {
        scratch.run(&format!("{TWO_BOTS} --shard {number}/2 --out part-{number}")).exits(0);
    }
    // The folder that is merged into has a league already, with part of it in its log.
    scratch.run(&format!("{TWO_BOTS} --prepare --out live")).exits(0);
    let db = rusqlite::Connection::open(scratch.path("live/league.db")).unwrap();
    db.execute_batch(
        "PRAGMA journal_mode = WAL; UPDATE league SET seed = 'x'; PRAGMA wal_checkpoint; UPDATE league SET seed = '0'",
    )
    .unwrap();
    scratch.copy_from(&scratch.path("live"), "prepared");

    let line = "merge part-1 part-2 --out out";
    for before in [None, Some("prepared")] {
        kill_at_every_call(&scratch, before, line, || {
            scratch.run(line).exits(0);
            assert_is_whole(&scratch, &expected);
        });
    }
}

#[test]
fn closing_a_season() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--bot rusher --per-pair 2");
    for (team, bot) in [("ants", "turtle"), ("bees", "sniper")] {
        server.submit(bot, &token(&scratch, team)).exits(0);
    }
    drop(server);
    scratch.run("entry remove bees --data data --why late").exits(0);
    scratch.write("before/ladder.db", fs::read(scratch.path("data/ladder.db")).unwrap());
    let expected = scratch.json("season close --data data");

    let line = "season close --data out --out out.tar.gz";
    kill_at_every_call(&scratch, Some("before"), line, || {
        assert_eq!(scratch.json(line)["signature"], expected["signature"]);
        assert_eq!(scratch.json("verify out.tar.gz --rules-only")["hash"], expected["hash"]);
        scratch.run("season close --data out --season 3").exits(2).says("the open one is 2");
    });
}
