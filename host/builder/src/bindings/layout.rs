//! Lays out generated source text.

use wit_parser::Docs;

/// A longer list gets a line for each item. This leaves room for what stands before it.
const MAX_INLINE_CHARS: usize = 80;

/// The lines of a doc comment, without the characters that end a line or a file in some language.
pub fn doc_lines(docs: &Docs) -> Vec<String> {
    let is_plain = |letter: &char| !letter.is_control() && !matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}');
    let lines = docs.contents.as_deref().unwrap_or_default().trim().lines();
    lines.map(|line| line.trim().replace('\t', " ").chars().filter(is_plain).collect()).collect()
}

/// A doc comment of JavaScript's kind with its line break, or nothing.
pub fn js_doc(docs: &Docs) -> String {
    match &doc_lines(docs).iter().map(|line| line.replace("*/", "*\\/")).collect::<Vec<_>>()[..] {
        [] => String::new(),
        [line] => format!("/** {line} */\n"),
        lines => {
            let lines = lines.iter().map(|line| format!(" * {line}").trim_end().to_owned() + "\n");
            format!("/**\n{} */\n", lines.collect::<String>())
        }
    }
}

/// Each line of the doc comment, after `marker`.
pub fn comment(docs: &Docs, marker: &str) -> String {
    doc_lines(docs).iter().map(|line| format!("{marker} {line}").trim_end().to_owned() + "\n").collect()
}

/// As [`comment`], with an empty comment line after any text.
pub fn paragraph(docs: &Docs, marker: &str) -> String {
    let text = comment(docs, marker);
    if text.is_empty() { text } else { format!("{text}{marker}\n") }
}

pub fn indent(text: &str, by: &str) -> String {
    text.split_inclusive('\n').flat_map(|line| [if line == "\n" { "" } else { by }, line]).collect()
}

/// As [`indent`], for text that continues a line.
pub fn hang(text: &str, by: &str) -> String {
    text.replace('\n', &format!("\n{by}"))
}

/// Items with commas between them, in brackets. `open` may end, and `close` begin, with a space for the one-line form.
pub fn bracketed(open: &str, items: &[String], close: &str, by: &str) -> String {
    let line = format!("{open}{}{close}", items.join(", "));
    if items.is_empty() || line.chars().count() <= MAX_INLINE_CHARS && !line.contains('\n') {
        return line;
    }
    let lines: String = items.iter().map(|item| format!("{item},\n")).collect();
    format!("{}\n{}{}", open.trim_end(), indent(&lines, by), close.trim_start())
}

/// A string literal that JavaScript, AssemblyScript, Python and Go read alike.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{feff}', "\\ufeff")
}
