//! What each game says to its players.

/// One game's texts.
pub struct Texts {
    /// As a custom game's README: Markdown, in which `{{key}}` stands for a rule's value.
    pub rules: &'static str,
    /// What a bot did, when it has a violation that is not a fault.
    pub violation: &'static str,
    /// A rule, and the most that a person has the patience for.
    pub shorter_by_hand: Option<(&'static str, u64)>,
}

/// None unless the game is built in.
pub fn texts(game: &str) -> Option<Texts> {
    match game {
        "arena" => Some(Texts {
            rules: include_str!("arena/rules.md"),
            violation: "its command costs more energy than it has",
            shorter_by_hand: None,
        }),
        "baseball" => Some(Texts {
            rules: include_str!("baseball/rules.md"),
            violation: "its code repeats a digit, or has too many digits",
            shorter_by_hand: Some(("rounds", 3)),
        }),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GAMES;

    #[test]
    fn the_rules_in_words_name_every_parameter_and_no_other() {
        for game in GAMES {
            let rules = texts(game.name).unwrap().rules;
            let mut named: Vec<_> = rules.split("{{").skip(1).map(|rest| rest.split_once("}}").unwrap().0).collect();
            named.sort_unstable();
            named.dedup();
            let figures = game.default_rules().finish().unwrap().figures();
            let mut keys: Vec<_> = figures.iter().map(|(key, _)| *key).collect();
            keys.sort_unstable();
            assert_eq!(named, keys);
        }
    }
}
