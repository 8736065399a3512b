//! Fuel by call stack, as folded stacks and as a flame graph.

use std::io;

use askama::Template;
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
    let stacks = folded_stacks.iter().filter_map(|line| line.rsplit_once(' '));
    let stacks = stacks
        .map(|(stack, fuel)| format!("{} {fuel}", Vec::from_iter(stack.split(';').map(own_name_first)).join(";")));
    flamegraph::from_lines(&mut options, Vec::from_iter(stacks).iter().map(String::as_str), &mut svg)?;
    Ok(svg)
}

/// A page around what [`flame_graph`] gave.
pub fn flame_graph_page(title: &str, svg: &str) -> String {
    // An HTML page has no place for the XML declaration.
    GraphPage { title, svg: &svg[svg.find("<svg").unwrap_or(0)..] }.to_string()
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><title>{{ title }}</title></head>
<body><main>{{ svg|safe }}</main></body>
</html>
"#
)]
struct GraphPage<'a> {
    title: &'a str,
    svg: &'a str,
}

/// A narrow box shows only the start of a name, so `bot::search::best` becomes `best in bot::search`.
fn own_name_first(frame: &str) -> String {
    let (mut depth, mut last) = (0, None);
    for (at, letter) in frame.char_indices() {
        match letter {
            '<' | '(' => depth += 1,
            '>' | ')' if !frame[..at].ends_with('-') => depth -= 1,
            ':' if depth == 0 && frame[at..].starts_with("::") && !frame[at + 2..].starts_with(['<', '{']) => {
                last = Some(at)
            }
            _ => {}
        }
    }
    last.map_or(frame.into(), |at| format!("{} in {}", &frame[at + 2..], &frame[..at]))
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
    fn a_function_s_own_name_comes_before_its_path() {
        for (frame, shown) in [
            ("bot::search::best", "best in bot::search"),
            ("<bot::Bot as sdk::Play>::observe::{{closure}}", "observe::{{closure}} in <bot::Bot as sdk::Play>"),
            ("core::ptr::drop_in_place::<fn() -> a::B>", "drop_in_place::<fn() -> a::B> in core::ptr"),
            ("observe (bot.py:3)", "observe (bot.py:3)"),
        ] {
            assert_eq!(own_name_first(frame), shown);
        }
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
