//! Each failure has the right kind, and no options make the library panic.

use std::{fs, path::Path};

use bout::{
    CompareOptions, Error, ErrorKind, LeagueOptions, Limit, Plan, ProfileOptions, Program, ProgramKind, ReportOptions,
    Sample, StoredLeague, VerifyOptions, files, tuning::TuneOptions,
};

use crate::{host, script};

#[track_caller]
fn assert_fails<T>(result: Result<T, Error>, kind: ErrorKind, words: &str) {
    let error = result.err().expect("it should fail");
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}

#[test]
fn a_refused_bot_is_told_apart_from_a_wrong_option_and_from_the_machine() {
    let load = |plan: Plan| host().load(&plan);
    let junk = Program::new(ProgramKind::Component, &b"junk"[..]);
    assert_fails(load(Plan::new().program("mine", junk)), ErrorKind::Refused, "the bot \"mine\": it is not a Web");
    assert_fails(load(Plan::new().program("mine", script("function ("))), ErrorKind::Refused, "line 1");
    assert_fails(load(Plan::new().bots(["rusher", "level1"])), ErrorKind::Refused, "it is a bot for baseball");
    assert_fails(load(Plan::new().bot("./missing.wasm")), ErrorKind::Input, "no such file");
    assert_fails(host().build(Path::new("missing"), None), ErrorKind::Input, "there is no folder missing");
    if cfg!(target_os = "linux") {
        assert_fails(files::write(Path::new("/dev/full"), b"x"), ErrorKind::Host, "/dev/full");
    }
}

#[test]
fn a_changed_league_is_damaged_to_a_reader_and_a_difference_to_verify() {
    let folder = tempfile::tempdir().unwrap();
    host().league(&Plan::new().seed("spring").per_pair(2), &LeagueOptions::stored_in(folder.path())).unwrap();
    let database = folder.path().join("league.db");
    let mut bytes = fs::read(&database).unwrap();
    while let Some(at) = bytes.windows(6).position(|window| window == b"spring") {
        bytes[at] = b'S';
    }
    fs::write(database, bytes).unwrap();

    assert_fails(StoredLeague::open(folder.path()), ErrorKind::Damaged, "changed after it was sealed");
    assert!(!host().verify(folder.path(), &VerifyOptions::default()).unwrap().verdict.passed());
}

#[test]
fn options_that_a_command_line_could_not_give_are_refused_by_name() {
    let host = host();
    let two = || Plan::new().bots(["rusher", "sniper"]);
    let mut compare = CompareOptions::default();
    compare.test.alpha = f64::NAN;
    let mut verify = VerifyOptions::default();
    verify.sample = Some(Sample { size: 0, seed: String::new() });
    let mut tune = TuneOptions::default();
    tune.budgets.push(u64::MAX);
    let mut profile = ProfileOptions::default();
    profile.bot = Some("nobody".into());
    let mut report = ReportOptions::default();
    report.match_index = Some(0);
    report.verify = true;
    let mut resume = LeagueOptions::stored_in("a");
    resume.resume = true;

    let input = ErrorKind::Input;
    assert_fails(host.load(&two().per_pair(0)), input, "must be from 1 to");
    assert_fails(host.load(&two().limit(Limit::Fuel, u64::MAX)), input, "fuel is");
    assert_fails(host.load(&two().program("", script("export default () => 1"))), input, "name is empty");
    assert_fails(host.play(&Plan::new()), input, "arena has 2 seats, but 5 players were given");
    assert_fails(host.trial(&Plan::new()), input, "a trial is for one bot");
    assert_fails(
        host.compare(&Plan::new().bot("rusher"), &CompareOptions::default()),
        input,
        "a new bot and an old one",
    );
    assert_fails(host.compare(&two(), &compare), input, "--alpha is NaN");
    assert_fails(host.verify(".", &verify), input, "at least one match");
    assert_fails(host.tune(&two(), &tune), input, "--budgets");
    assert_fails(host.profile(&two(), &profile), input, "there is no bot \"nobody\"");
    assert_fails(host.report(".", &report), input, "leave out --match");
    assert_fails(host.merge(&[], Path::new("nowhere"), &Default::default()), input, "no shard was given");
    assert_fails(host.league(&two().based_on("b"), &resume), input, "choose one");
    assert_fails(
        host.league(&two().per_pair(2), &LeagueOptions::default()).unwrap().write_report(),
        input,
        "not stored",
    );
}
