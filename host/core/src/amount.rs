//! Amounts as people type and read them: `250k`, `10M`, `1_000_000`, `1e6`, `64MiB`.

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} {cause}; write a whole number such as 250k, 10M, 1_000_000, 1e6 or 64MiB")]
pub struct AmountError {
    text: String,
    cause: &'static str,
}

const UNITS: [(&str, u128); 13] = [
    ("kib", 1 << 10),
    ("mib", 1 << 20),
    ("gib", 1 << 30),
    ("ki", 1 << 10),
    ("mi", 1 << 20),
    ("gi", 1 << 30),
    ("kb", 1_000),
    ("mb", 1_000_000),
    ("gb", 1_000_000_000),
    ("k", 1_000),
    ("m", 1_000_000),
    ("g", 1_000_000_000),
    ("t", 1_000_000_000_000),
];

/// Reads an amount exactly, with no floating point. Letter case does not matter.
pub fn parse_amount(text: &str) -> Result<u64, AmountError> {
    let refuse = |cause| AmountError { text: text.to_owned(), cause };
    let plain = text.trim().to_ascii_lowercase().replace('_', "");
    let (number, unit) = UNITS
        .iter()
        .find_map(|(suffix, unit)| Some((plain.strip_suffix(suffix)?.trim_end(), *unit)))
        .unwrap_or((&plain, 1));
    let (mantissa, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let (true, Ok(exponent)) = (is_number, exponent.parse::<u32>()) else {
        return Err(refuse("is not an amount"));
    };
    if fraction.len() == 3 && number == plain && exponent == 0 {
        return Err(refuse("could be read in two ways"));
    }
    let exact = || {
        let scaled = digits.parse::<u128>().ok()?.checked_mul(unit)?.checked_mul(10u128.checked_pow(exponent)?)?;
        let divisor = 10u128.checked_pow(fraction.len() as u32)?;
        Some((u64::try_from(scaled / divisor).ok()?, scaled % divisor))
    };
    match exact() {
        Some((amount, 0)) => Ok(amount),
        Some(_) => Err(refuse("is not a whole number")),
        None => Err(refuse("is too large")),
    }
}

/// Three significant digits, rounded down: `23.4k`, `20M`.
pub fn short_amount(amount: u64) -> String {
    scaled(amount, 1000, ["", "k", "M", "G", "T"])
}

/// Three significant digits, rounded down: `192KiB`, `64MiB`.
pub fn short_bytes(bytes: u64) -> String {
    scaled(bytes, 1024, ["B", "KiB", "MiB", "GiB", "TiB"])
}

fn scaled(amount: u64, base: u64, suffixes: [&str; 5]) -> String {
    let power = amount.checked_ilog(base).unwrap_or(0).min(4);
    let hundredths = u128::from(amount) * 100 / u128::from(base.pow(power));
    let whole = (hundredths / 100).to_string();
    let decimals = format!("{:02}", hundredths % 100);
    let decimals = decimals[..3usize.saturating_sub(whole.len())].trim_end_matches('0');
    let point = if decimals.is_empty() { "" } else { "." };
    format!("{whole}{point}{decimals}{}", suffixes[power as usize])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_spelling() {
        for (text, amount) in [
            ("0", 0),
            ("250k", 250_000),
            ("250K", 250_000),
            (" 10 M ", 10_000_000),
            ("1_000_000", 1_000_000),
            ("1e6", 1_000_000),
            ("2.5E3", 2_500),
            ("1.125M", 1_125_000),
            ("64MiB", 64 << 20),
            ("64mb", 64_000_000),
            ("18446744073709551615", u64::MAX),
        ] {
            assert_eq!(parse_amount(text), Ok(amount), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_unclear() {
        for text in ["", "k", "-1", "1.5", "1.000", "1,000", "1e-3", "1e99", "ten", "18446744073709551616", "1kk"] {
            assert!(parse_amount(text).is_err(), "{text}");
        }
    }

    #[test]
    fn shortens() {
        let shown = [0, 999, 1_000, 23_456, 1_050_000, 200_000_000].map(short_amount);
        assert_eq!(shown, ["0", "999", "1k", "23.4k", "1.05M", "200M"]);
        assert_eq!([64 << 20, 1023].map(short_bytes), ["64MiB", "1023B"]);
    }
}
