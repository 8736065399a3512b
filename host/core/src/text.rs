//! Text that users wrote: reading it as it was really saved, showing it safely, and naming what was mistyped.

use std::fmt::Write;

/// The text of a file saved as UTF-8 or UTF-16, without its byte order mark.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let (units, odd) = rest.as_chunks::<2>();
        let units: Vec<u16> = units.iter().copied().map(unit).collect();
        String::from_utf16(&units)
            .ok()
            .filter(|_| odd.is_empty())
            .ok_or("it is cut-off UTF-16; save it as UTF-8".into())
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).map(str::to_owned).map_err(|error| {
            let line = 1 + rest[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8 text; save the file as UTF-8")
        }),
    }
}

/// A key as the engine spells it: `Start-Fuel` is `start_fuel`.
pub fn key(typed: &str) -> String {
    typed.trim().to_ascii_lowercase().replace('-', "_")
}

/// Whether a character could move a terminal's cursor, or reorder the text around it.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line that a terminal shows and does not obey.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) && character != '\t' {
            let _ = write!(shown, "{}", character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// As [`printable`], but line breaks stay.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// One printable line of at most about so many characters.
pub fn shortened(text: &str, max_characters: usize) -> String {
    match text.char_indices().nth(max_characters) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// One word of a command line, quoted if a POSIX shell needs that.
pub fn shell_word(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./=@".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// "there is no rule "sise"; did you mean size?", or the list of what there is.
pub fn unknown<S: AsRef<str>>(thing: &str, typed: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let choices = known.join(", ");
    match nearest(typed, &known) {
        Some(name) => format!("there is no {thing} {typed:?}; did you mean {name}? The choices are {choices}"),
        None => format!("there is no {thing} {typed:?}; the choices are {choices}"),
    }
}

/// The name that was most likely meant, if any is near enough.
pub fn nearest<'a>(typed: &str, known: &'a [String]) -> Option<&'a str> {
    let lower = typed.to_lowercase();
    let nearest = known.iter().map(|name| (strsim::damerau_levenshtein(&lower, &name.to_lowercase()), name)).min();
    nearest.filter(|(distance, name)| *distance <= 1 + name.len() / 5).map(|(_, name)| name.as_str())
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// "1 match", "2,000 matches".
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_what_editors_save() {
        for bytes in [&b"a\xc3\xa9"[..], b"\xef\xbb\xbfa\xc3\xa9", b"\xff\xfea\0\xe9\0", b"\xfe\xff\0a\0\xe9"] {
            assert_eq!(decode(bytes).unwrap(), "aé");
        }
        assert!(decode(b"a\n\xe9").unwrap_err().starts_with("line 2"));
    }

    #[test]
    fn terminals_obey_nothing() {
        assert_eq!(printable("a\x1b[2J\r\u{202e}한"), "a\\u{1b}[2J\\r\\u{202e}한");
    }

    #[test]
    fn suggests_only_what_is_near() {
        assert!(unknown("rule", "sise", ["hp", "size"]).contains("did you mean size?"));
        assert!(!unknown("rule", "gravity", ["hp", "size"]).contains("did you mean"));
    }
}
