//! `bout compare`.

use anyhow::{Result, ensure};
use bout_core::{parse_amount, text};
use bout_league::{Sprt, Verdict};
use bout_report::figures::percent;
use clap::Args;

use crate::{
    comparison::{Comparison, Rivals},
    exit::Answer,
    setup::{GlobalArgs, MatchArgs},
    terminal::{self, Progress},
};

#[derive(Args)]
#[command(
    about = "Is a new bot stronger than an old one? Plays until it knows",
    after_help = "\
Examples:
  bout compare new.wasm old.wasm
  bout compare mybot trapper --against rusher --against sniper --against cadence
  bout compare new.js old.js --elo1 5 --max-matches 200k --exit-code"
)]
pub struct Compare {
    /// A house bot, a .wasm component, a .js script or a bot's folder; NAME=BOT names it
    new: String,

    /// The bot that it should improve on
    old: String,

    /// Play both against this bot, on the same boards, instead of against each other
    #[arg(long, value_name = "BOT", allow_hyphen_values = true)]
    against: Vec<String>,

    /// Exit with status 1 unless the answer is "stronger"
    #[arg(long)]
    exit_code: bool,

    /// A lead in Elo that counts as none
    #[arg(long, value_name = "ELO", default_value_t = 0.0, value_parser = parse_elo, allow_negative_numbers = true, help_heading = "Test")]
    elo0: f64,

    /// A lead in Elo that is worth finding; halving it takes four times the matches
    #[arg(long, value_name = "ELO", default_value_t = 20.0, value_parser = parse_elo, allow_negative_numbers = true, help_heading = "Test")]
    elo1: f64,

    /// The chance of "stronger" when the lead is only --elo0
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = parse_chance, help_heading = "Test")]
    alpha: f64,

    /// The chance of "not stronger" when the lead is --elo1
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = parse_chance, help_heading = "Test")]
    beta: f64,

    /// Give up as undecided after this many matches
    #[arg(long, value_name = "N", default_value = "50k", value_parser = parse_amount, help_heading = "Test")]
    max_matches: u64,

    #[command(flatten)]
    settings: MatchArgs,
}

impl Compare {
    pub fn run(self, global: &GlobalArgs) -> Result<Answer> {
        let Self { elo0, elo1, alpha, beta, max_matches, .. } = self;
        ensure!(elo0 < elo1, "--elo1 is {elo1}, but must be above --elo0 ({elo0})");
        let bots = [vec![self.new, self.old], self.against].concat();
        let (field, order) = self.settings.plan(global, &bots)?.field_and_order()?;
        let rivals = Rivals { field: &field, new: order[0], old: order[1], foes: &order[2..] };
        let round = rivals.matches_in_round();
        ensure!(max_matches >= round, "--max-matches is {max_matches}, but one round takes {round}; raise it");
        // A match's number in its pairing has 32 bits.
        let most_rounds = (max_matches / round).min((u32::MAX / 2).into()) as u32;

        let comparison = rivals.compare(Sprt { elo0, elo1, alpha, beta }, most_rounds, &Progress::new("At most"))?;
        if global.json {
            terminal::print_json(&comparison)?;
        } else {
            terminal::print(&tell(&comparison))?;
        }
        for side in [&comparison.new, &comparison.old].into_iter().filter(|side| side.faults > 0) {
            let faults = text::counted(side.faults, "fault", "faults");
            terminal::warn(&format!(
                "{} had {faults}, which may be what decided this; `bout check` shows why",
                side.name
            ));
        }
        Ok(if self.exit_code && comparison.verdict != Verdict::Stronger { Answer::No } else { Answer::Done })
    }
}

fn tell(comparison: &Comparison) -> String {
    let Comparison { new, old, elo, interval: [low, high], llr, bounds: [lower, upper], .. } = comparison;
    let Sprt { elo0, elo1, alpha, beta } = comparison.test;
    let answer = match comparison.verdict {
        Verdict::Stronger if elo0 == 0.0 => format!("Stronger: {} is ahead of {}.", new.name, old.name),
        Verdict::Stronger => format!("Stronger: {} leads {} by more than {elo0} Elo.", new.name, old.name),
        Verdict::NotStronger if *high < 0.0 || elo1 <= 0.0 => {
            format!("Not stronger: {} is weaker than {}.", new.name, old.name)
        }
        Verdict::NotStronger => {
            format!("Not stronger: if {} leads {} at all, it is by less than {elo1} Elo.", new.name, old.name)
        }
        Verdict::Undecided => "Undecided: the matches ran out. Raise --max-matches, or --elo1.".into(),
    };
    let against = match &comparison.against[..] {
        [] => "head to head".into(),
        foes => format!("against {}", foes.join(", ")),
    };
    let rows = [new, old].map(|side| {
        let score = (2 * side.won + side.drawn) as f64 / (2 * (side.won + side.drawn + side.lost)) as f64;
        let counts = [side.won, side.drawn, side.lost, side.violations, side.faults].map(text::grouped);
        [side.name.clone(), percent(score)].into_iter().chain(counts).collect()
    });
    let table = terminal::table(&["bot", ">score", ">won", ">drawn", ">lost", ">violations", ">faults"], rows);
    let matches = text::counted(comparison.matches, "match", "matches");
    format!(
        "{answer}\n\n{table}\n\n\
         Lead    {elo:+.1} Elo (95% interval {low:+.1} to {high:+.1})\n\
         Played  {matches}, {against}\n\
         Test    {elo0} or {elo1} Elo, alpha {alpha}, beta {beta}: LLR {llr:.2}, bounds {lower:.2} and {upper:.2}"
    )
}

fn parse_elo(typed: &str) -> Result<f64, &'static str> {
    let elo = typed.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
    elo.ok_or("a lead must be a number from -1000 to 1000")
}

fn parse_chance(typed: &str) -> Result<f64, &'static str> {
    let chance = typed.trim().parse().ok().filter(|chance| (1e-9..0.5).contains(chance));
    chance.ok_or("an error rate must be at least 1e-9 and below 0.5, such as 0.05")
}
