//! The conformance suite for a custom game: it is played by made-up players, who do whatever bots could.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use bout_core::{
    Contestant, CustomRules, Digest, Fuel, MatchFailure, MatchOutcome, Rulebook, RulebookKind, Seating, seed, text,
};
use bout_runner::try_in_order;
use bout_sandbox::{Exercise, HostedGame, METER, RefereeUse, Style, Viewer};
use serde::Serialize;
use serde_json::Value;

use super::Game;
use crate::{
    error::{Error, Result, ensure},
    host::Host,
};

/// The colours that the viewer knows, beside `seat0` to `seat15`.
const COLOURS: [&str; 11] = ["text", "muted", "wall", "floor", "grid", "accent", "good", "bad", "paper", "ink", "none"];
/// Of each table's ordinary matches, so many are played again, and drawn.
const REPEATED: u64 = 2;
const MUST_ONLY_LOOK: &str = "it must change nothing, and take no random numbers";

/// How much a game is tried.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameCheckOptions {
    /// The ordinary matches at each number of seats, under the default rules. The default is 100.
    /// Each preset, and each kind of misbehaving player, gets a tenth as many.
    pub matches: u64,
    /// The text that the matches' seeds are derived from.
    pub seed: String,
}

impl Default for GameCheckOptions {
    fn default() -> Self {
        Self { matches: 100, seed: "0".into() }
    }
}

/// What [`Host::check_game`] found. Its JSON is what `bout game check --json` prints.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct GameCheck {
    /// Whether there is no problem.
    pub passed: bool,
    /// The game's name. None if the game could not be read.
    pub game: Option<String>,
    /// Its digest.
    pub sha256: Option<Digest>,
    /// What must be fixed.
    pub problems: Vec<String>,
    /// What may be a mistake.
    pub warnings: Vec<String>,
    /// The number of matches that were played.
    pub matches: u64,
    /// Whether the referee lists legal commands.
    pub has_legal: bool,
    /// Whether it draws.
    pub has_draw: bool,
    /// The fuel that it may use in one match.
    pub referee_fuel_limit: Fuel,
    /// The ordinary matches under the default rules, for each number of seats.
    pub tables: Vec<TableFigures>,
}

/// Figures of random play: by legal commands if the game lists them, and else by any.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct TableFigures {
    /// The number of seats.
    pub seats: usize,
    /// The number of matches.
    pub matches: u64,
    /// The steps of the mean match.
    pub mean_steps: f64,
    /// The steps of the longest.
    pub max_steps: usize,
    /// The referee's fuel in the mean match.
    pub mean_referee_fuel: Fuel,
    /// Its fuel in the most expensive one.
    pub max_referee_fuel: Fuel,
    /// The most memory that it had, in bytes.
    pub referee_memory: u64,
    /// How often each seat was alone in first place.
    pub wins_by_seat: Vec<u64>,
    /// Each seat's mean score.
    pub mean_score_by_seat: Vec<f64>,
    /// The best seat's wins less the worst seat's, as a share of the matches.
    pub seat_advantage: f64,
    /// The matches by the reason for which they ended.
    pub endings: BTreeMap<String, u64>,
}

impl TableFigures {
    /// `matches` has each match's outcome, its number of steps, and what its referee used.
    fn of(seats: usize, matches: Vec<(MatchOutcome, usize, RefereeUse)>) -> Self {
        let count = matches.len() as f64;
        let mut figures = Self { seats, matches: matches.len() as u64, ..Self::default() };
        let (mut wins, mut scores, mut steps, mut fuel) = (vec![0; seats], vec![0.0; seats], 0, 0);
        for (outcome, length, referee) in matches {
            if let Some(winner) = outcome.winner {
                wins[winner] += 1;
            }
            for (sum, &score) in scores.iter_mut().zip(outcome.scores.iter().flatten()) {
                *sum += score as f64;
            }
            *figures.endings.entry(outcome.reason.into()).or_default() += 1;
            steps += length;
            fuel += referee.fuel;
            figures.max_steps = figures.max_steps.max(length);
            figures.max_referee_fuel = figures.max_referee_fuel.max(referee.fuel);
            figures.referee_memory = figures.referee_memory.max(referee.peak_memory);
        }
        Self {
            mean_steps: steps as f64 / count,
            mean_referee_fuel: fuel / figures.matches,
            mean_score_by_seat: scores.iter().map(|sum| sum / count).collect(),
            seat_advantage: (wins.iter().max().unwrap_or(&0) - wins.iter().min().unwrap_or(&0)) as f64 / count,
            wins_by_seat: wins,
            ..figures
        }
    }
}

impl Host {
    /// Reads a game's folder or file, plays it at random, and says what is wrong with it.
    ///
    /// A mistake in the game is not an error: it is among the problems.
    pub fn check_game(&self, path: &Path, options: &GameCheckOptions) -> Result<GameCheck> {
        ensure!(path.exists(), "{}: there is no such game's folder or file; check the path", path.display());
        ensure!((1..=1_000_000).contains(&options.matches), "--matches must be from 1 to 1,000,000");
        let mut check = GameCheck::default();
        // An empty name is no built-in game's, so a folder named arena is read too.
        match self.game_at("", path).and_then(|game| self.check_loaded(&game, options, &mut check)) {
            Err(error) if error.is_fatal() => return Err(error),
            Err(error) => check.problems.push(error.to_string()),
            Ok(()) => {}
        }
        Ok(GameCheck { passed: check.problems.is_empty(), ..check })
    }

    fn check_loaded(&self, game: &Game, options: &GameCheckOptions, check: &mut GameCheck) -> Result<()> {
        check.game = Some(game.name().into());
        check.sha256 = game.sha256();
        let (Some(own), Some(hosted)) = (game.custom(), self.hosted(game)?) else { return Ok(()) };
        check.referee_fuel_limit = own.settings.referee_limits.fuel;
        let presets = own.settings.presets.iter().map(|(name, rules)| (Some(name.as_str()), rules));
        for (preset, rules) in [(None, &own.settings.rules)].into_iter().chain(presets) {
            let mut refusals = Vec::new();
            for &seats in game.seats() {
                let rules = game.draft(rules)?.finish()?;
                // A preset need not suit every number of seats.
                let has_legal = match self.legal_command(game, &rules, seats) {
                    Ok(command) => command.is_some(),
                    Err(refusal) if preset.is_some() && !refusal.is_fatal() => {
                        refusals.push(refusal.about(format!("--rules {} --seats {seats}", preset.unwrap_or_default())));
                        continue;
                    }
                    Err(error) => return Err(error),
                };
                check.has_legal |= has_legal;
                let rulebook = self.rulebook_of(game, &rules, seats)?;
                Table { host: self, game, hosted: &hosted, rulebook, preset, has_legal, options }.check(check)?;
            }
            let list = if refusals.len() == game.seats().len() { &mut check.problems } else { &mut check.warnings };
            list.extend(refusals.iter().map(Error::to_string));
        }
        if check.tables.iter().any(|table| table.max_referee_fuel > check.referee_fuel_limit / 4) {
            check
                .warnings
                .push("random play took over a quarter of the referee's fuel, and real matches may be longer".into());
        }
        self.prepared_house_bots(game).map(drop)
    }
}

/// One set of rules at one number of seats.
struct Table<'a> {
    host: &'a Host,
    game: &'a Game,
    hosted: &'a HostedGame,
    rulebook: Arc<dyn Rulebook>,
    preset: Option<&'a str>,
    has_legal: bool,
    options: &'a GameCheckOptions,
}

/// One match to play.
struct Trial {
    /// Who plays, in words.
    players: String,
    styles: Vec<Style>,
    number: u64,
    is_ordinary: bool,
}

impl Table<'_> {
    fn check(&self, check: &mut GameCheck) -> Result<()> {
        let trials = self.trials();
        let mut ordinary = Vec::new();
        self.host.task("Checking", |progress| {
            progress.begin(trials.len() as u64);
            let play = |trial| {
                progress.may_continue()?;
                self.play(trial).map(|played| (trial, played))
            };
            try_in_order(self.host.sandbox()?.threads(), trials.iter(), play, |(trial, (exercise, problems))| {
                check.matches += 1;
                progress.advance(1);
                check.has_draw |= exercise.view.as_ref().is_some_and(|view| view["frames"].get(0).is_some());
                for (kind, detail) in problems {
                    if !check.problems.iter().any(|problem| problem.starts_with(kind)) {
                        check.problems.push(format!("{kind}: {detail}\n{}", self.origin(trial)));
                    }
                }
                if trial.is_ordinary {
                    ordinary.push((exercise.record.outcome, exercise.record.asked.len(), exercise.referee));
                }
                Ok::<_, Error>(())
            })
        })?;
        if self.preset.is_none() {
            check.tables.push(TableFigures::of(self.rulebook.seats(), ordinary));
        }
        Ok(())
    }

    fn trials(&self) -> Vec<Trial> {
        let seats = self.rulebook.seats();
        let few = self.options.matches.div_ceil(10);
        let (usual, players) =
            if self.has_legal { (Style::Legal, "legal commands") } else { (Style::Arbitrary, "any commands") };
        let mut trials = Vec::new();
        let mut add = |players: String, styles: Vec<Style>, count: u64| {
            let is_ordinary = trials.is_empty();
            let trial = |number| Trial { players: players.clone(), styles: styles.clone(), number, is_ordinary };
            trials.extend((0..count).map(trial));
        };
        add(players.into(), vec![usual; seats], if self.preset.is_some() { few } else { self.options.matches });
        if self.has_legal {
            add("any commands".into(), vec![Style::Arbitrary; seats], few);
            add("legal commands and others".into(), vec![Style::Mixed; seats], few);
        }
        add("one command again and again".into(), vec![Style::Stubborn; seats], few);
        add("faults in all seats".into(), vec![Style::Faulty(1); seats], 1);
        add("occasional faults in all seats".into(), vec![Style::Faulty(8); seats], few);
        for (seat, calls) in (0..seats).flat_map(|seat| [(seat, 1), (seat, 4)]) {
            let styles = (0..seats).map(|other| if other == seat { Style::Faulty(calls) } else { usual });
            add(
                format!("{}faults in seat {seat}", if calls > 1 { "occasional " } else { "" }),
                styles.collect(),
                few.div_ceil(5),
            );
        }
        trials
    }

    /// The match, and its problems: each one's kind, and its detail.
    fn play(&self, trial: &Trial) -> Result<(Exercise, Vec<(&'static str, String)>)> {
        let RulebookKind::Custom(rules) = self.rulebook.kind() else { unreachable!("the game is a custom one") };
        let name =
            |seat| Contestant { name: format!("seat {seat}"), sha256: Digest::default(), limits: self.game.limits() };
        let bots: Vec<_> = (0..rules.seats).map(name).collect();
        let seed = seed::of_round(&self.options.seed, &[(&trial.players, "")], trial.number);
        let seating = Seating { seed, bots: bots.iter().collect(), meter: METER.into() };
        let exercise = self.exercise(rules, &seating, trial, None)?;

        let mut problems = Vec::new();
        let is_legal = |seat: u8| trial.styles[usize::from(seat)] == Style::Legal;
        if let Some(violation) = exercise.record.violations.iter().find(|it| trial.is_ordinary && is_legal(it.seat)) {
            let detail =
                format!("in step {}, seat {}: {}", violation.step, violation.seat, text::printable(&violation.why));
            problems.push(("a command that `legal` lists causes a violation", detail));
        }
        if exercise.has_strayed {
            problems.push(("`legal` changes the match's state", MUST_ONLY_LOOK.into()));
        }
        let repeated = match (trial.is_ordinary, self.preset) {
            (true, None) => REPEATED,
            (true, Some(_)) | (false, None) => 1,
            (false, Some(_)) => 0,
        };
        if trial.number >= repeated {
            return Ok((exercise, problems));
        }
        if let Some(difference) = rules.check(&seating, &exercise.record)? {
            problems.push(("a match does not repeat", format!("{}: {}", difference.at, difference.what)));
        }
        // Each view has a pass and fuel of its own, as it has on a page.
        let mut view = None;
        for viewer in [Viewer::Spectator].into_iter().chain((0..rules.seats).map(Viewer::Seat)) {
            let drawn = self.exercise(rules, &seating, trial, Some(viewer))?;
            if !exercise.has_strayed && (drawn.has_strayed || drawn.record != exercise.record) {
                problems.push(("`draw` changes the match's state", MUST_ONLY_LOOK.into()));
            }
            problems.extend(drawn.drawing_problem.map(|problem| ("`draw` fails", problem)));
            let unknown = drawn.view.as_ref().and_then(unknown_colour);
            problems.extend(unknown.map(|unknown| ("`draw` uses a colour that is not a role", unknown)));
            view = view.or(drawn.view);
        }
        Ok((Exercise { view, ..exercise }, problems))
    }

    fn exercise(
        &self,
        rules: &CustomRules,
        seating: &Seating<'_>,
        trial: &Trial,
        drawn_for: Option<Viewer>,
    ) -> Result<Exercise> {
        self.hosted.exercise(rules, seating, &trial.styles, drawn_for).map_err(|mut failure| {
            if let MatchFailure::Game(failure) = &mut failure {
                failure.origin = Some(self.origin(trial));
            }
            failure.into()
        })
    }

    fn origin(&self, trial: &Trial) -> String {
        let seats = text::counted(self.rulebook.seats() as u64, "seat", "seats");
        let preset = self.preset.map(|preset| format!(", under --rules {preset}")).unwrap_or_default();
        format!(
            "It was match {} of those with {}, at {seats}{preset}. The same check repeats it.",
            trial.number, trial.players
        )
    }
}

fn unknown_colour(view: &Value) -> Option<String> {
    let is_seat = |colour: &str| (0..bout_core::MAX_SEATS).any(|seat| colour == format!("seat{seat}"));
    let shapes = view["shapes"].as_array()?.iter();
    let mut colours = shapes.flat_map(|shape| [&shape["fill"], &shape["stroke"]]).filter_map(Value::as_str);
    let unknown = colours.find(|colour| !COLOURS.contains(colour) && !is_seat(colour))?;
    Some(text::unknown("colour", &format!("{unknown:.100}"), ["seat0", "seat1"].into_iter().chain(COLOURS)))
}
