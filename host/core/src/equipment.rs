//! What a bot plays with besides its bytes and its limits, and how the text of a match's meter records that.
//!
//! The types that 1.0.0 has for a bot can't gain a field. So this travels in the meter's text, which `meter_hash` covers.

use crate::{Params, Runtime};

/// Comes before each seat's runtime.
const RUNTIME_MARK: char = '+';
/// Comes before the JSON of all seats' parameters.
const PARAMS_MARK: char = '\n';

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Equipment {
    /// None unless the bot is a module script.
    pub runtime: Option<&'static Runtime>,
    pub params: Params,
}

impl Equipment {
    /// The meter's name, then each seat's runtime if any seat has one, and then likewise their parameters.
    pub fn match_meter(meter: &str, seats: &[Self]) -> String {
        let mut text = meter.to_owned();
        if seats.iter().any(|seat| seat.runtime.is_some()) {
            for seat in seats {
                text.push(RUNTIME_MARK);
                text.extend(seat.runtime.map(|runtime| runtime.digest.to_string()));
            }
        }
        if seats.iter().any(|seat| !seat.params.is_empty()) {
            text.push(PARAMS_MARK);
            text += &serde_json::json!(seats.iter().map(|seat| &seat.params).collect::<Vec<_>>()).to_string();
        }
        text
    }

    /// The name of the meter in what [`Self::match_meter`] gave.
    pub fn meter_name(match_meter: &str) -> &str {
        match_meter.split([RUNTIME_MARK, PARAMS_MARK]).next().unwrap_or_default()
    }

    /// One seat's part of what [`Self::match_meter`] gave.
    pub fn of_seat(match_meter: &str, seat: usize) -> Self {
        let runtimes = match_meter.split(PARAMS_MARK).next().unwrap_or_default();
        let digest = runtimes.split(RUNTIME_MARK).nth(1 + seat).and_then(|digest| digest.parse().ok());
        let runtime = digest.and_then(|digest| Runtime::find(digest).ok());
        Self { runtime, params: Self::params_of_seat(match_meter, seat) }
    }

    /// As [`Self::of_seat`]. It takes no time in a match without parameters.
    #[inline]
    pub fn params_of_seat(match_meter: &str, seat: usize) -> Params {
        let all = match_meter.split_once(PARAMS_MARK).and_then(|(_, json)| serde_json::from_str::<Vec<_>>(json).ok());
        all.and_then(|all| all.into_iter().nth(seat)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_seat_reads_back_whatever_its_parameters_contain() {
        let mut params = Params::default();
        params.set("a+b", "1\n+2\"").unwrap();
        let runtime = Some(&Runtime::SHIPPED[0]);
        let plain = Equipment::default();
        for seats in [
            [plain.clone(), plain.clone()],
            [Equipment { runtime, ..plain.clone() }, Equipment { runtime: None, params: params.clone() }],
            [Equipment { runtime: None, params }, plain],
        ] {
            let text = Equipment::match_meter("bout-1", &seats);
            assert_eq!(Equipment::meter_name(&text), "bout-1");
            assert_eq!([0, 1].map(|seat| Equipment::of_seat(&text, seat)), seats);
        }
    }
}
