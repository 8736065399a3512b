//! Fuel by call stack, as folded stacks and as a flame graph.

use std::io;

use bout_core::Fuel;
use inferno::flamegraph::{
    self, Options, TextTruncateDirection,
    color::{BackgroundColor, BasicPalette, Palette},
};

/// One line of the format that flame graph viewers share: `outer;inner 1234`.
pub fn folded_stack(frames: &[String], fuel: Fuel) -> String {
    // The format has no escapes. A `;` would split a frame, and a number after a space would be read as a count.
    let plain = |frame: &String| match plain_text(frame).replace(';', ",").trim().rsplit_once(' ') {
        Some((name, last)) if last.parse::<f64>().is_ok() => format!("{name}#{last}"),
        _ => plain_text(frame).replace(';', ","),
    };
    format!("{} {fuel}", frames.iter().map(plain).collect::<Vec<_>>().join(";"))
}

/// An SVG that zooms and searches in a browser. The same stacks give the same bytes.
pub fn flame_graph(title: &str, folded_stacks: &[String]) -> io::Result<Vec<u8>> {
    let mut options = Options::default();
    options.title = plain_text(title);
    options.count_name = "fuel".into();
    options.deterministic = true;
    // Black text reads on all of these, unlike on the usual reds.
    options.colors = Palette::Basic(BasicPalette::Aqua);
    options.bgcolors = Some(BackgroundColor::Grey);
    options.text_truncate_direction = TextTruncateDirection::Right;
    options.min_width = 0.05;
    let mut svg = Vec::new();
    flamegraph::from_lines(&mut options, folded_stacks.iter().map(String::as_str), &mut svg)?;
    Ok(svg)
}

/// Without the characters that XML can't hold at all.
fn plain_text(text: &str) -> String {
    text.replace(|character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_can_neither_split_a_frame_nor_pass_for_a_count() {
        let frames = ["drop<[u8; 4]>", "a\nb\u{ffff}", "function 12"].map(String::from);
        assert_eq!(folded_stack(&frames, 7), "drop<[u8, 4]>;a\u{fffd}b\u{fffd};function#12 7");
    }

    #[test]
    fn names_stay_text() {
        let markup = "</title><script>alert(\"한\")</script>]]>";
        let svg = flame_graph(markup, &[folded_stack(&[markup.into()], 1234)]).unwrap();
        let svg = String::from_utf8(svg).unwrap();
        assert!(!svg.contains("<script>alert"));
        assert!(svg.contains("&lt;script&gt;alert(&quot;한&quot;)&lt;/script&gt;]]&gt; (1,234 fuel"));
    }
}
