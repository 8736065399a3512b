//! Reports of leagues that are really played, by players that roll dice.

use std::collections::BTreeSet;

use bout_core::{Contestant, Digest, Fault, Fuel, Game, HostFailure, Limits, Player, Referee, Refereed, Reply, play};
use bout_games::arena::Arena;
use bout_league::{Entry, League, Settings, Slot, Summary, Tally};
use bout_report::{LeagueReport, Survey, Verification};

/// Plays any command, burns 1,000 fuel for it, and crashes now and then if it is frail.
struct Dice {
    state: Digest,
    frail: bool,
}

impl<G: Game> Player<G> for Dice {
    fn start(&mut self, _: &G::Setup, seed: u64, _: Fuel) -> Result<Reply<()>, HostFailure> {
        self.state = Digest::of(&seed.to_le_bytes());
        Ok(Ok(((), 77)))
    }

    fn observe(&mut self, _: &G::Observation, _: Fuel) -> Result<Reply<G::Command>, HostFailure> {
        self.state = Digest::of(&self.state.0);
        let command = G::unpack(u16::from(self.state.0[0] % 14)).filter(|_| !self.frail || self.state.0[1] > 25);
        Ok(command.map(|command| (command, 1000)).ok_or(Fault::Crash))
    }
}

struct Played {
    league: League,
    summary: Summary,
    survey: Survey,
}

fn play_league(names: &[&str], per_pair: u32) -> Played {
    let mut rules = Arena::presets().remove(0).1;
    rules.tick_limit = 20;
    let referee = Refereed::<Arena>::new(rules).unwrap();
    let (limits, rules) = (Limits::default(), referee.rules().clone());
    let settings =
        Settings { game: "arena".into(), rules, seed: "a secret".into(), per_pair, limits, meter: "m".into() };
    let entry = |name: &&str| Entry {
        bot: Contestant { name: name.to_string(), sha256: Digest::of(name.as_bytes()), limits },
        salt: String::new(),
        arrival: None,
    };
    let league = League::new(settings, names.iter().map(entry).collect());
    let (mut tally, mut survey) = (Tally::default(), Survey::new(&league));
    for slot in league.schedule().slots() {
        let lineup = league.lineup(slot);
        let mut players = lineup.bots.map(|bot| Dice { state: Digest::default(), frail: bot.name == "frail" });
        let record = play(&referee, lineup, players.each_mut()).unwrap();
        tally.add(slot, &(&record).into());
        survey.add(slot, &record);
    }
    Played { summary: Summary::new(&league, &tally), league, survey }
}

impl Played {
    fn report(&self, verification: Option<&Verification>) -> String {
        let Self { league, summary, survey } = self;
        let page =
            LeagueReport { league, summary, survey, rules: &[("hp", 3)], replays: &[], without_logs: 0, verification }
                .render();
        page[page.find("<body>").unwrap()..page.find("<script").unwrap()].into()
    }

    fn sample(&self, size: Option<usize>) -> Vec<Slot> {
        self.survey.sample(&self.league, &self.summary, size)
    }
}

#[test]
fn names_stay_text() {
    let mut played = play_league(&["<i>", "\"><i a='", "한글"], 2);
    played.summary.cycles = vec![played.summary.standings.iter().map(|standing| standing.name.clone()).collect()];
    let report = played.report(None);
    assert!(!report.contains("<i>") && !report.contains("<i a"), "{report}");
    assert!(report.contains("한글") && !report.contains("a secret"));
    assert_eq!(report.matches(" cycle\"><a").count(), 3);
}

#[test]
fn fuel_leaves_out_the_calls_that_faulted() {
    let report = play_league(&["frail", "sound"], 10).report(None);
    assert_eq!(report.matches(r#"<td class="figure">1k</td>"#).count(), 4, "{report}");
    assert_eq!(report.matches("href=\"#match-").count(), 1, "only the frail bot has a first fault");
}

#[test]
fn a_league_without_matches_has_a_report() {
    assert!(play_league(&["alone"], 2).report(None).contains("No match has been played."));
}

#[test]
fn a_verification_is_claimed_only_as_far_as_it_went() {
    let played = play_league(&["a", "b"], 4);
    let whole =
        Verification { hash: played.summary.hash, matches: 4, replayed: 4, meter_checked: true, differences: vec![] };
    let verdicts = ["Verified.", "Not verified.", "A sample was", "the rules only.", "Verification failed."];
    let verifications = [
        whole.clone(),
        Verification { hash: Digest::default(), ..whole.clone() },
        Verification { replayed: 1, ..whole.clone() },
        Verification { replayed: 0, ..whole.clone() },
        Verification { differences: vec!["match 1".into()], ..whole.clone() },
    ];
    for (verification, expected) in verifications.iter().zip(verdicts) {
        let report = played.report(Some(verification));
        assert_eq!(verdicts.into_iter().filter(|verdict| report.contains(verdict)).collect::<Vec<_>>(), [expected]);
    }
    assert!(played.report(Some(&Verification { meter_checked: false, ..whole })).contains("Fuel was not compared"));
}

#[test]
fn pairings_take_turns_in_the_sample_and_the_best_come_first() {
    let played = play_league(&["a", "b", "c", "d"], 10);
    let pairings = |sample: Vec<Slot>| sample.iter().map(|slot| slot.pairing).collect::<BTreeSet<_>>();
    assert_eq!(played.sample(None).len(), 6 * 4);
    assert_eq!(pairings(played.sample(Some(6))).len(), 6);
    let last = played.league.position(&played.summary.standings[3].name).unwrap();
    assert_eq!(pairings(played.sample(Some(3))).iter().filter(|pairing| !pairing.contains(&last)).count(), 3);
    assert_eq!(played.sample(Some(1000)), played.league.schedule().slots().collect::<Vec<_>>());
    assert_eq!(played.sample(Some(0)), []);
}

#[test]
fn a_bots_first_fault_leads_the_sample_once() {
    let played = play_league(&["a", "b", "frail"], 10);
    let first = played.sample(Some(1))[0];
    let link = format!("href=\"#match-{}-", played.league.schedule().index(first).unwrap());
    assert!(played.report(None).contains(&link));
    assert_eq!(played.sample(Some(usize::MAX)).len(), 30);
}

#[test]
fn in_a_large_league_every_bot_is_in_the_sample() {
    let names: Vec<_> = (0..60).map(|number| format!("bot-{number}")).collect();
    let played = play_league(&Vec::from_iter(names.iter().map(String::as_str)), 2);
    for size in [None, Some(30)] {
        let sampled: BTreeSet<_> = played.sample(size).iter().flat_map(|slot| slot.pairing).collect();
        assert_eq!(sampled.len(), 60);
    }
}
