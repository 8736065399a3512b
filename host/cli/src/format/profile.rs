//! A profile, for the terminal.

use std::cmp::Reverse;

use bout::{Fault, Fuel, FunctionFuel, Profile};
use bout_core::{
    format::{percent, used_fuel},
    short_amount, text,
};

use crate::terminal::table;

const LISTED_CALLS: usize = 3;

/// `top` is the number of rows. `with_calls` adds the most expensive calls of the match.
pub fn profile(profile: &Profile, top: usize, with_calls: bool) -> String {
    let mut parts = vec![profile.heading(), functions(profile, top)];
    parts.extend(with_calls.then(|| calls(profile)));
    parts.join("\n\n")
}

fn functions(profile: &Profile, top: usize) -> String {
    let share = |fuel: Fuel| percent(fuel as f64 / profile.fuel as f64);
    let rows = profile.functions.iter().take(top).map(|&FunctionFuel { ref name, own, with_callees, calls }| {
        let fuel = [own, with_callees].into_iter().flat_map(|fuel| [short_amount(fuel), share(fuel)]);
        fuel.chain([text::grouped(calls), name.clone()]).collect()
    });
    let mut table = table(&[">own", ">share", ">with callees", ">share", ">calls", "function"], rows);
    if let Some(rest) = profile.functions.get(top..).filter(|rest| !rest.is_empty()) {
        let share = share(rest.iter().map(|function| function.own).sum());
        table += &format!("\nand {} more, with {share}; --top 0 lists all", text::grouped(rest.len() as u64));
    }
    table
}

fn calls(profile: &Profile) -> String {
    let mut calls: Vec<_> = profile.ticks.iter().collect();
    calls.sort_by_key(|call| Reverse(call.fuel));
    let rows = calls.iter().take(LISTED_CALLS).map(|call| {
        let fuel = used_fuel(if call.fault.is_some() { 0 } else { call.fuel });
        vec![fuel, call.tick.to_string(), call.at.clone(), call.fault.map_or("", Fault::name).into()]
    });
    let start = match profile.usage.max_start {
        0 => "Every start faulted".into(),
        fuel => format!("Starting took {}", short_amount(fuel)),
    };
    format!(
        "{start}. The most expensive of its {}:\n{}",
        text::counted(calls.len() as u64, "call", "calls"),
        table(&[">fuel", ">--tick", "at", ""], rows)
    )
}
