//! Reports of custom games, of any number of seats and any size. The matches are made up.

use bout_core::{Contestant, CustomRules, Digest, Limits, MatchOutcome, MatchRecord, Recorder, Seating};
use bout_league::{Entry, Layout, League, LeagueSummary, MatchSlot, RankBy, Settings, Tally, finalists};
use bout_report::{Packed, Report, Survey, Viewer};
use serde_json::{Value, json};

struct Played {
    league: League,
    summary: LeagueSummary,
    survey: Survey,
}

fn layout(seats: usize, rank_by: RankBy) -> Layout {
    Layout { game_sha256: Some(Digest::of(b"game")), seats, rank_by, ..Layout::default() }
}

/// One step, in which `bot-N` scores 1,000 times N, plus up to 99 by chance.
fn made_up_match(rules: &CustomRules, seating: &Seating<'_>) -> MatchRecord {
    let mut recorder = Recorder::new(rules.seats);
    recorder.step((0..rules.seats).map(|seat| (seat, Ok("0"), 500)), std::iter::empty());
    let strengths = seating.bots.iter().map(|bot| bot.name["bot-".len()..].parse::<i64>().unwrap());
    let scores = strengths.zip(seating.seed.0).map(|(strength, chance)| 1000 * strength + i64::from(chance % 100));
    let outcome = MatchOutcome::new("<i>over".into(), Some(scores.collect()), &vec![None; rules.seats]);
    recorder.finish(rules, seating, vec![vec![9]; rules.seats], outcome)
}

/// The game is named as a built-in one is, which must make no difference.
fn play_league(bots: usize, per_pair: u32, layout: Layout) -> Played {
    let (game, limits, sha256) = (String::from("arena"), Limits::default(), layout.game_sha256.unwrap());
    let rules = CustomRules { game: game.clone(), sha256, seats: layout.seats, rules: Value::Null, referee: None };
    let settings = Settings { game, rules: Value::Null, seed: "s".into(), per_pair, limits, meter: "m".into() };
    let entry = |name: String| Entry {
        bot: Contestant { sha256: Digest::of(name.as_bytes()), name, limits },
        salt: String::new(),
        arrival: None,
    };
    let mut league = League::new(settings, (0..bots).map(|bot| entry(format!("bot-{bot}"))).collect());
    league = league.with_layout(layout);
    let play_all = |league: &League| {
        let (mut tally, mut survey) = (Tally::default(), Survey::new(league));
        for slot in league.timetable().slots() {
            let record = made_up_match(&rules, &league.seating(&slot));
            tally.add_match(league, &slot, &(&record).into());
            survey.add_match(&slot, &record);
        }
        (tally, survey)
    };
    if layout.finals.is_some() {
        league = league.with_finalists(finalists(&league, &play_all(&league).0));
    }
    let (tally, survey) = play_all(&league);
    Played { summary: LeagueSummary::new(&league, &tally), league, survey }
}

impl Played {
    fn report(&self) -> Report<'_> {
        Report {
            league: &self.league,
            summary: &self.summary,
            survey: &self.survey,
            title: Some("<i>Race"),
            parameters: &[],
            replays: &[],
            without_logs: 0,
            keep_all_replays: false,
            verification: None,
        }
    }

    fn sample(&self) -> Vec<MatchSlot> {
        self.survey.sample_by_priority(&self.league, &self.summary, None)
    }
}

fn body(report: Report<'_>) -> String {
    let page = report.render();
    page[page.find("<body>").unwrap()..page.find("<script").unwrap()].into()
}

#[test]
fn every_number_of_seats_has_a_report_in_which_texts_stay_text() {
    for seats in 1..=16 {
        for rank_by in [RankBy::Wins, RankBy::Score] {
            let page = body(play_league(seats + 1, 2 * seats as u32, layout(seats, rank_by)).report());
            assert!(!page.contains("<i>") && !page.contains("NaN"), "{page}");
            assert!(page.contains("&#60;i&#62;Race league") && page.contains("&#60;i&#62;over"));
            assert_eq!(page.contains("Who beats whom"), seats > 1);
            assert_eq!(page.contains("search-place"), seats == 1 || seats >= 11);
            assert_eq!(page.contains("Mean place"), seats > 2);
        }
    }
}

#[test]
fn a_league_by_score_leads_with_mean_scores_and_their_intervals() {
    let played = play_league(3, 8, layout(1, RankBy::Score));
    let page = body(played.report());
    let best = &played.summary.standings[0];
    let grouped = |score: f64| format!("2,{:03.0}", score - 2000.0);
    let [low, high] = best.score_interval.unwrap().map(grouped);
    let lead = format!("bot-2</bdi> leads with a mean score of {},", grouped(best.mean_score.unwrap()));
    assert!(page.contains(&lead) && page.contains(&format!("{low} to {high}")), "{page}");
    assert!(!page.contains("Elo"));
}

#[test]
fn the_finals_lead_the_page_and_the_sample() {
    let played = play_league(7, 8, Layout { finals: Some(4), ..layout(3, RankBy::Wins) });
    let page = body(played.report());
    assert!(page.contains(r#"In the finals, <bdi class="name">bot-6"#), "{page}");
    let finals = page.split(r#"<table aria-label="Finals">"#).nth(1).unwrap().split("</table>").next().unwrap();
    let listed: Vec<_> = (0..7).filter(|bot| finals.contains(&format!(">bot-{bot}<"))).collect();
    assert_eq!(listed, [3, 4, 5, 6]);
    assert!(played.sample()[..4].iter().all(|slot| played.league.is_final(slot)));
}

#[test]
fn a_large_report_grows_with_its_matches() {
    let sparse = Layout { pairings: Some(4), ..layout(2, RankBy::Score) };
    let [small, large] = [150, 450].map(|bots| body(play_league(bots, 2, sparse).report()));
    assert!(large.contains("search-place") && !large.contains("Who beats whom"));
    assert_eq!(small.matches("<tr>").count(), large.matches("<tr>").count());
    let bytes_per_bot = (large.len() - small.len()) / 300;
    assert!(bytes_per_bot < 300, "{bytes_per_bot}");
}

#[test]
fn heavy_replays_are_left_out_unless_the_user_asked_for_them() {
    let played = play_league(2, 4, layout(2, RankBy::Wins));
    let noise: Vec<_> = (0..20_000u32).map(|number| Digest::of(&number.to_le_bytes())).collect();
    let heavy = Packed::new(&noise);
    assert!((850_000..1_250_000).contains(&heavy.size()), "{}", heavy.size());
    let replays: Vec<_> = played.sample().into_iter().map(|slot| (slot, heavy.clone())).collect();
    let page = |keep_all_replays| body(Report { replays: &replays, keep_all_replays, ..played.report() });
    assert_eq!([false, true].map(|keep_all| page(keep_all).matches("data-packed").count()), [2, 4]);
    assert!(page(false).contains("a sample, 2 of the 4 matches"));
}

#[test]
fn every_custom_game_gets_the_one_stage() {
    let has_custom_stage = |page: String| page.contains("games.set(CUSTOM_GAME");
    assert!(has_custom_stage(play_league(2, 2, layout(2, RankBy::Wins)).report().render()));
    let page = |game| bout_report::Page::new("").viewer(&Viewer::embedded(game, &json!({}))).render();
    assert_eq!(["nim", "arena"].map(|game| has_custom_stage(page(game))), [true, false]);
}
