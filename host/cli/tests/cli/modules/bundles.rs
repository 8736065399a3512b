//! Bots of several files.

use std::fs;

use serde_json::json;

use super::{first_fault, log_of, play};
use crate::support::Scratch;

fn folder(language: &str, files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("new mybot --lang {language}")).exits(0);
    for (name, contents) in files {
        scratch.write(&format!("mybot/{name}"), contents);
    }
    scratch
}

/// Plays the folder, and then only the file that is built from it.
#[track_caller]
fn prints_from_both(scratch: &Scratch, built: &str, expected: &str) {
    let from_folder = play(scratch, "mybot", "");
    assert_eq!(log_of(&from_folder), expected);
    scratch.run(&format!("build mybot --out {built}")).exits(0);
    fs::remove_dir_all(scratch.path("mybot")).unwrap();
    assert_eq!(play(scratch, &format!("mybot={built}"), "")["meter_hash"], from_folder["meter_hash"]);
}

#[test]
fn a_python_bot_has_modules_packages_and_data() {
    let main = "
import importlib, json, os, sys
from pathlib import Path
import queue, tactics.opening
from tactics import NAME
sys.path.append('../common')
import shared

weights = json.loads((Path(__file__).parent / 'weights.json').read_text())
tables = [open(f'tables/{name}', 'rb').read() for name in os.listdir('tables')]
print(NAME, tactics.opening.FIRST, queue.OWN, shared.VALUE, weights, tables, importlib.import_module('late').VALUE)
print(os.path.isfile('weights.json'), os.path.exists('unused' + '.txt'), Path('tables').is_dir())
def observe(seen): return 'wait'
";
    let scratch = folder(
        "python",
        &[
            ("bot.py", main),
            ("tactics/__init__.py", "NAME = 'tactics'"),
            ("tactics/opening.py", "\u{feff}from . import NAME\r\nfrom .book import FIRST\r\n"),
            ("tactics/book.py", "FIRST = 'guard'"),
            ("queue.py", "OWN = True"),
            ("late.py", "VALUE = 2"),
            ("weights.json", "\u{feff}[0.5]"),
            ("tables/1.bin", "\0\x01"),
            ("unused.txt", "secret"),
            ("train.py", "import torch\n("),
            ("../common/shared.py", "VALUE = 1"),
            ("bout.toml", "language = 'python'\ngame = 'arena'\nwatch = ['../common']"),
        ],
    );
    assert_eq!(play(&scratch, "mybot=mybot/bot.py", "")["meter_hash"], play(&scratch, "mybot", "")["meter_hash"]);
    prints_from_both(&scratch, "one.py", "tactics guard True 1 [0.5] [b'\\x00\\x01'] 2\nTrue False True");
}

const IMPORTING: &str = "
import { plan } from './lib/tactics';
import weights from './weights.json' with { type: 'json' };
import table from './table.bin';
import book from './book.txt';
export const NAME = 'main';
export function start() { console.log(plan(), weights, table, book); }
export const observe = () => 'wait';
";

const DATA: [(&str, &str); 3] = [("weights.json", "{\"bias\": [0.5]}"), ("table.bin", "\0\x01"), ("book.txt", "text")];
const PRINTED: &str = "main { bias: [ 0.5 ] } Uint8Array [ 0, 1 ] text";

#[test]
fn a_javascript_or_typescript_bot_has_modules_and_data() {
    for (language, extension) in [("js", "js"), ("typescript", "ts")] {
        let scratch = folder(language, &DATA);
        scratch.write(&format!("mybot/bot.{extension}"), IMPORTING);
        let tactics = "import { NAME } from '../bot.js';\nexport const plan = () => NAME;";
        scratch.write(&format!("mybot/lib/tactics.{extension}"), tactics);
        prints_from_both(&scratch, "one.js", PRINTED);
    }
}

#[test]
fn errors_name_the_original_file_and_line() {
    let script = "import { plan } from './lib/tactics.js';\n\nexport function observe() {\n  return [plan()];\n}\n";
    let python = "from lib.tactics import plan\n\ndef observe(seen):\n    return plan()\n";
    let cases = [
        ("python", "py", python, "# plans\ndef plan():\n    raise ValueError('no plan')\n"),
        ("js", "js", script, "// plans\nexport function plan() {\n  throw new Error('no plan');\n}\n"),
        ("typescript", "ts", script, "type A = 1;\nexport function plan(): A {\n  throw new Error('no plan');\n}\n"),
    ];
    for (language, extension, main, tactics) in cases {
        let file = format!("lib/tactics.{extension}");
        let scratch = folder(language, &[(&format!("bot.{extension}"), main), (&file, tactics)]);
        let built = format!("one.{}", extension.replace("ts", "js"));
        scratch.run(&format!("build mybot --out {built}")).exits(0);
        let frames = json!([format!("plan ({file}:3)"), format!("observe (bot.{extension}:4)")]);
        assert_eq!(first_fault(&play(&scratch, &built, ""))["backtrace"], frames);

        scratch.write(&format!("mybot/{file}"), "\n\noops oops\n");
        let place = if extension == "ts" { format!("{file}:3:") } else { format!("{file}, line 3,") };
        scratch.run("build mybot").exits(2).says(&place);
    }
}

#[test]
fn building_never_overwrites_a_source_and_refuses_what_is_too_large() {
    let main = "import helper\nopen('weights.bin')\n";
    let scratch = folder("python", &[("bot.py", main), ("helper.py", "A = 1"), ("weights.bin", "")]);
    for out in ["mybot/bot.py", "mybot/helper.py"] {
        scratch.run(&format!("build mybot --out {out}")).exits(2).says("own source files");
    }
    scratch.run("build mybot --out one.js").exits(2).says("end --out in .py");
    assert_eq!((scratch.read("mybot/bot.py"), scratch.read("mybot/helper.py")), (main.into(), "A = 1".into()));
    let built = scratch.json("build mybot");
    assert_eq!(scratch.read(built["path"].as_str().unwrap()).len(), built["bytes"]);

    scratch.write("mybot/weights.bin", vec![0; 4 << 20]);
    scratch.run("match mybot trapper").exits(2).says("weights.bin").says("3MiB");
}
