//! `bout compare`.

use anyhow::Result;
use bout::{CompareOptions, Comparison, Decision, ScoreLead, Sprt, WonDrawnLost, parse};
use bout_core::{format::percent, text};
use clap::Args;

use crate::{
    args::{GlobalArgs, MatchArgs},
    exit::Answer,
    terminal,
};

#[derive(Args)]
#[command(
    about = "Test whether a new bot is stronger than an old one, playing until the answer is clear",
    after_help = "\
Examples:
  bout compare new.wasm old.wasm
  bout compare mybot trapper --against rusher --against sniper --against cadence
  bout compare new.js old.js --elo1 5 --max-matches 200k --exit-code"
)]
pub struct Compare {
    /// A house bot, a .wasm component, a .py or .js script or a bot's folder; NAME=BOT names it
    new: String,

    /// The bot that it should improve on
    old: String,

    /// Play both against this bot, on the same boards, instead of against each other
    #[arg(long, value_name = "BOT", allow_hyphen_values = true)]
    against: Vec<String>,

    /// Exit with status 1 unless the answer is "stronger"
    #[arg(long)]
    exit_code: bool,

    /// The lead in Elo that counts as no improvement
    #[arg(long, value_name = "ELO", default_value_t = 0.0, value_parser = parse_number, allow_negative_numbers = true, help_heading = "Test")]
    elo0: f64,

    /// The smallest lead in Elo to detect; halving it takes four times as many matches
    #[arg(long, value_name = "ELO", default_value_t = 20.0, value_parser = parse_number, allow_negative_numbers = true, help_heading = "Test")]
    elo1: f64,

    /// The probability of "stronger" when the lead is only --elo0
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = parse_number, help_heading = "Test")]
    alpha: f64,

    /// The probability of "not stronger" when the lead is --elo1
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = parse_number, help_heading = "Test")]
    beta: f64,

    /// Stop as undecided after this many matches
    #[arg(long, value_name = "N", default_value = "50k", value_parser = parse::amount, help_heading = "Test")]
    max_matches: u64,

    #[command(flatten)]
    settings: MatchArgs,
}

impl Compare {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let mut options = CompareOptions::default();
        options.test = Sprt { elo0: self.elo0, elo1: self.elo1, alpha: self.alpha, beta: self.beta };
        options.max_matches = self.max_matches;
        let plan = self.settings.plan([&self.new, &self.old].into_iter().chain(&self.against));

        let comparison = global.host().compare(&plan, &options)?;
        terminal::print_result(global.json, &comparison, || describe(&comparison))?;
        for side in [&comparison.new, &comparison.old].into_iter().filter(|side| side.faults > 0) {
            let faults = text::counted(side.faults, "fault", "faults");
            terminal::warn(&format!(
                "{} had {faults}, which may have decided the result; `bout check` shows why",
                side.name
            ));
        }
        Ok(if self.exit_code && comparison.verdict != Decision::Stronger { Answer::No } else { Answer::Done })
    }
}

fn describe(comparison: &Comparison) -> String {
    let Comparison { new, old, elo, interval: [low, high], llr, bounds: [lower, upper], .. } = comparison;
    let Sprt { elo0, elo1, alpha, beta } = comparison.test;
    let answer = match comparison.verdict {
        Decision::Stronger if elo0 == 0.0 => format!("Stronger: {} is ahead of {}.", new.name, old.name),
        Decision::Stronger => format!("Stronger: {} leads {} by more than {elo0} Elo.", new.name, old.name),
        Decision::NotStronger if *high < 0.0 || elo1 <= 0.0 => {
            format!("Not stronger: {} is weaker than {}.", new.name, old.name)
        }
        Decision::NotStronger => {
            format!("Not stronger: if {} leads {} at all, it is by less than {elo1} Elo.", new.name, old.name)
        }
        Decision::Undecided if is_lopsided(comparison) => {
            "Undecided: both bots get nearly the same result from every match with these foes. Choose closer ones."
                .into()
        }
        Decision::Undecided => "Undecided: the match limit was reached. Raise --max-matches, or --elo1.".into(),
    };
    let against = match &comparison.against[..] {
        [] if new.pairs.is_none() => "each alone on the same seeds".into(),
        [] => "head to head".into(),
        foes => format!("against {}", foes.join(", ")),
    };
    let rows = [new, old].map(|side| {
        let WonDrawnLost { won, drawn, lost } = side.results;
        let counts = [won, drawn, lost, side.violations, side.faults].map(text::grouped);
        [side.name.clone(), percent(side.results.score())].into_iter().chain(counts).collect()
    });
    let table = terminal::table(&["bot", ">score", ">won", ">drawn", ">lost", ">violations", ">faults"], rows);
    let scores = match (new.mean_score, old.mean_score, &comparison.score_lead) {
        (Some(new), Some(old), Some(ScoreLead { mean: lead, interval: [low, high], .. })) => {
            format!("Scores  {new:.2} against {old:.2}: {lead:+.2} (95% interval {low:+.2} to {high:+.2})\n")
        }
        _ => String::new(),
    };
    let matches = text::counted(comparison.matches, "match", "matches");
    format!(
        "{answer}\n\n{table}\n\n\
         {scores}\
         Lead    {elo:+.1} Elo (95% interval {low:+.1} to {high:+.1})\n\
         Played  {matches}, {against}\n\
         Test    {elo0} or {elo1} Elo, alpha {alpha}, beta {beta}: LLR {llr:.2}, bounds {lower:.2} and {upper:.2}"
    )
}

fn is_lopsided(Comparison { new, old, against, .. }: &Comparison) -> bool {
    let scores = [new, old].map(|side| side.results.score());
    let is_duel = new.pairs.is_some() && new.mean_score.is_none();
    is_duel && !against.is_empty() && (scores.iter().all(|&it| it > 0.95) || scores.iter().all(|&it| it < 0.05))
}

fn parse_number(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().map_err(|_| "it is not a number")
}
