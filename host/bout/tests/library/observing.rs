//! Progress, warnings and cancellation.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, Ordering},
};

use bout::{ErrorKind, LeagueOptions, Observer, Plan, Progress, StoredLeague, VerifyOptions, sweep::SweepOptions};

use crate::host;

/// Cancels once a task has reported `stop_at` matches.
#[derive(Default)]
struct Recorder {
    progress: Mutex<Vec<(String, u64, u64, bool)>>,
    warnings: Mutex<Vec<String>>,
    stop_at: Option<u64>,
    is_cancelled: AtomicBool,
}

impl Observer for Recorder {
    fn progress(&self, Progress { task, done, total, has_ended, .. }: Progress<'_>) {
        self.progress.lock().unwrap().push((task.into(), done, total, has_ended));
        self.is_cancelled.fetch_or(self.stop_at.is_some_and(|stop_at| done >= stop_at), Ordering::Relaxed);
    }

    fn warning(&self, message: &str) {
        self.warnings.lock().unwrap().push(message.into());
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

#[test]
fn progress_rises_to_the_total_and_warnings_reach_the_observer() {
    let recorder = Arc::new(Recorder::default());
    let host = host().with_observer(recorder.clone());
    host.league(&Plan::new().per_pair(10), &LeagueOptions::default()).unwrap();
    let progress = recorder.progress.lock().unwrap().clone();
    assert_eq!(progress[0], ("Playing".into(), 0, 100, false));
    assert_eq!(progress.last().unwrap(), &("Playing".into(), 100, 100, true));
    assert!(progress.is_sorted() && recorder.warnings.lock().unwrap().is_empty());

    host.league(&Plan::new().bot("rusher"), &LeagueOptions::default()).unwrap();
    assert!(recorder.warnings.lock().unwrap()[0].contains("one bot has nobody to play"));
}

#[test]
fn a_cancelled_league_keeps_its_matches_and_goes_on_to_the_same_hash() {
    let folder = tempfile::tempdir().unwrap();
    let options = LeagueOptions::stored_in(folder.path());
    // More matches than the runner lets wait unreported, so that it can't finish before it is cancelled.
    let plan = Plan::new().bots(["rusher", "sniper"]).per_pair(20_000).rule("tick_limit", 3);
    let stopped = host().with_observer(Recorder { stop_at: Some(1), ..Recorder::default() }).league(&plan, &options);
    assert_eq!(stopped.err().unwrap().kind(), ErrorKind::Cancelled);
    let kept = StoredLeague::open(folder.path()).unwrap().results().unwrap().summary.matches;
    assert!((1..20_000).contains(&kept), "{kept}");

    let resumed = host().league(&plan, &options).unwrap();
    assert_eq!(resumed.played, 20_000 - kept);
    assert_eq!(resumed.results.summary, host().league(&plan, &LeagueOptions::default()).unwrap().results.summary);
}

#[test]
fn everything_that_plays_matches_can_be_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let [shard, merged] = ["shard", "merged"].map(|name| folder.path().join(name));
    let plan = Plan::new().bots(["rusher", "sniper"]).per_pair(4);
    let mut options = LeagueOptions::stored_in(&shard);
    options.shard = Some("1/1".parse().unwrap());
    host().league(&plan, &options).unwrap();
    let mut rules_only = VerifyOptions::default();
    rules_only.rules_only = true;
    let mut sweep = SweepOptions::default();
    sweep.vary.push("hp=1,2".parse().unwrap());

    let host = host().with_observer(Recorder { is_cancelled: true.into(), ..Recorder::default() });
    let errors = [
        host.league(&plan, &LeagueOptions::default()).err(),
        host.verify(&shard, &VerifyOptions::default()).err(),
        host.verify(&shard, &rules_only).err(),
        host.merge(std::slice::from_ref(&shard), &merged, &Default::default()).err(),
        host.compare(&plan, &Default::default()).err(),
        host.sweep(&plan, &sweep).err(),
        host.tune(&plan, &Default::default()).err(),
        host.profile(&plan, &Default::default()).err(),
        host.trial(&Plan::new().bot("rusher")).err(),
    ];
    assert_eq!(errors.map(|error| error.map(|error| error.kind())), [Some(ErrorKind::Cancelled); 9]);
    assert!(!merged.exists() && !shard.join("verification.json").exists());
}
