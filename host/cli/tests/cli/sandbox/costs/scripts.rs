//! Hostile loops in scripts. Their runtimes are optimised, and a script chooses only which of that code runs.

use super::{Cost, play};
use crate::support::Scratch;

/// A name, what `start` does, and what `observe` repeats.
type Loop = (&'static str, &'static str, &'static str);

const JAVASCRIPT: [Loop; 11] = [
    ("counting", "a = 0", "a = (a + 1) | 0"),
    ("remainders of floats", "a = 1e300", "b = a % 3.1"),
    ("subnormal floats", "a = 1e-310", "b = Math.pow(a * 0.7, 1.0001) + Math.sqrt(a) / 3"),
    ("dividing big integers", "a = 7n ** 20000n; b = 3n ** 9000n", "c = a / b"),
    ("backtracking", "a = 'a'.repeat(40)", "b = /(a+)+b/.test(a)"),
    ("searching text", "a = 'a'.repeat(8e6)", "b = a.indexOf('b')"),
    ("copying 20 MB", "a = new Uint8Array(2e7); b = new Uint8Array(2e7)", "a.set(b)"),
    ("filling 40 MB", "a = new Uint8Array(4e7)", "a.fill(1)"),
    ("logging", "a = 'aé€😀'.repeat(999)", "console.log(a)"),
    (
        "missing every cache",
        "a = new Int32Array(1 << 23); b = 0; for (let i = 0; i < a.length; i += 16) a[i] = (i * 1664525 + 16) % a.length",
        "b = a[a[a[a[a[a[a[a[b]]]]]]]]",
    ),
    (
        "a scattered chain of prototypes",
        "a = Array.from({ length: 3e5 }, () => ({})); a.sort(() => Math.random() - 0.5); \
         for (let i = 1; i < a.length; i++) Object.setPrototypeOf(a[i - 1], a[i]); b = {}",
        "c = b.isPrototypeOf(a[0])",
    ),
];

const PYTHON: [Loop; 10] = [
    ("counting", "a = 0", "a = (a + 1) & 255"),
    ("remainders of floats", "a = 1e300", "b = a % 3.1"),
    ("subnormal floats", "a = [1e-310] * 9999", "b = math.sumprod(a, a) + math.hypot(*a)"),
    ("dividing big integers", "a = 7**20000", "b = a // 999999937"),
    ("backtracking", "a = 'a' * 40", "b = re.match('(a+)+b', a)"),
    ("searching text", "a = 'a' * 8000000", "b = a.find('b')"),
    ("copying 16 MB", "a = bytearray(16000000); b = bytes(a)", "a[:] = b"),
    ("logging", "a = 'aé€😀' * 999", "print(a)"),
    ("scattered objects", "a = [i + 0.5 for i in range(1000000)]; random.shuffle(a)", "b = sum(a)"),
    ("collecting scattered objects", "a = [[] for _ in range(600000)]; random.shuffle(a)", "gc.collect()"),
];

/// Each is a name, a file's name and its source.
pub fn loops() -> impl Iterator<Item = (String, &'static str, String)> {
    let javascript = JAVASCRIPT.into_iter().map(|(name, start, body)| {
        let source = format!(
            "import 'bout'; let a, b, c; export function start() {{ {start} }} \
             export function observe() {{ for (;;) {body} }}"
        );
        (format!("JavaScript, {name}"), "bot.js", source)
    });
    let python = PYTHON.into_iter().map(|(name, start, body)| {
        let source = format!(
            "import gc, math, random, re\ndef start(setup):\n global a, b\n {start}\n\
             def observe(seen):\n global a, b\n while True: {body}\n"
        );
        (format!("Python, {name}"), "bot.py", source)
    });
    javascript.chain(python)
}

/// A start takes long, so this compares two matches that end with their first call.
pub fn measure(scratch: &Scratch, file: &str, source: &str) -> Cost {
    const LITTLE: u64 = 100_000_000;
    scratch.write(file, source);
    let bot = format!("bot={file} --limit bot.start_fuel=50G");
    play(scratch, &bot, LITTLE, 1);
    let (overhead, ..) = play(scratch, &bot, LITTLE, 1);
    let mut more = 5 * LITTLE;
    loop {
        let (seconds, _, peak) = play(scratch, &bot, LITTLE + more, 1);
        if seconds > 0.5 + 2.0 * overhead {
            return Cost { nanoseconds: (seconds - overhead) * 1e9 / more as f64, peak };
        }
        more *= 4;
    }
}
