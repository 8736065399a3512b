//! Gives each bot the parameters that a plan has for it, and warns of those that it never reads.

use std::collections::BTreeSet;

use bout_core::{Params, Program, ProgramKind};
use bout_sandbox::Bot;

use crate::{
    error::{Result, bail},
    host::Host,
    loading::position_named,
};

/// Splits `NAME.KEY` into the bot's position among `names`, and the key. Both may contain dots, so the longest name wins.
pub(crate) fn split<'a>(written: &'a str, names: &[&str]) -> Result<(usize, &'a str)> {
    let splits =
        written.rmatch_indices('.').map(|(at, _)| Ok((position_named(names, &written[..at])?, &written[at + 1..])));
    match splits.reduce(Result::or) {
        Some(split) => split,
        None => bail!("it needs its bot's name; write {}.{written}", names.first().unwrap_or(&"NAME")),
    }
}

/// The same bot, which warns once it has played its last match.
pub(crate) fn warning_of_unread(host: &Host, name: &str, params: &Params, program: &Program, bot: Bot) -> Bot {
    let (host, name, params) = (host.clone(), name.to_owned(), params.clone());
    let is_classic = program.kind == ProgramKind::Script && program.runtime().is_none();
    bot.reporting_reads(Box::new(move |read: &BTreeSet<String>| {
        for (key, _) in params.iter().filter(|(key, _)| !read.contains(*key)) {
            let advice = match read.iter().map(String::as_str).collect::<Vec<_>>() {
                _ if is_classic => "a classic script can't read any; write it as a module".into(),
                keys if keys.is_empty() => "it read none; a bot reads one with `param(key, default)`".into(),
                keys => format!("it read {}", keys.join(", ")),
            };
            host.observer().warning(&format!("{name} never read the parameter {key:?}: {advice}"));
        }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_keys_may_both_have_dots() {
        let names = ["v1", "v1.2", "Mine"];
        for (written, split_as) in [("v1.2.depth", (1, "depth")), ("v1.w.0", (0, "w.0")), ("mine.a", (2, "a"))] {
            assert_eq!(split(written, &names).unwrap(), split_as);
        }
        assert!(split("depth", &names).unwrap_err().to_string().ends_with("write v1.depth"));
        assert!(split("mien.depth", &names).unwrap_err().to_string().contains("did you mean Mine?"));
    }
}
