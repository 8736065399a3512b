//! Functions with many live values, merges and constants recurse to the stack limit, and never fail the host.

use bout_core::seed::Draws;
use serde_json::json;

use super::{below, fuzz, pick};
use crate::{sandbox::wat_bot::arena, support::Scratch};

/// A type, and the instruction for its constants.
const TYPES: [(&str, &str); 4] =
    [("i32", "i32.const"), ("i64", "i64.const"), ("f64", "f64.const"), ("v128", "v128.const i64x2 1")];

/// A condition that the compiler can't know.
const UNKNOWN: &str = "(i32.load (i32.const 8))";

struct Shape<'a> {
    draws: &'a mut Draws,
    constant: &'static str,
    locals: usize,
    /// So many of the locals are parameters that are never assigned. With a dozen of those, the allocator stops finding slots to reuse.
    stable: usize,
}

impl Shape<'_> {
    fn each_changing(&self, code: impl Fn(usize) -> String) -> String {
        (self.stable..self.locals).map(code).collect()
    }

    /// Mostly to a stable local, since a merge of values that live on can't share their slots.
    fn assign_all(&mut self) -> String {
        let (from, constant) = (below(self.draws, self.stable), self.constant);
        match self.draws.below(8) {
            0 => self.each_changing(|at| format!("(local.set {at} (global.get {at}))")),
            1 | 2 => self.each_changing(|at| format!("(local.set {at} ({constant} {}))", 70_000 + from + at)),
            _ => self.each_changing(|at| format!("(local.set {at} (local.get {from}))")),
        }
    }

    /// Every local is live across a call, and then used by instructions that weigh nothing.
    fn use_all(&self) -> String {
        let uses: String = (0..self.locals).map(|at| format!("(global.set {at} (local.get {at}))")).collect();
        format!("(call $nothing) {uses}")
    }

    fn piece(&mut self) -> String {
        // The largest reach past what admission allows.
        let largest = *pick(self.draws, &[30, 100, 300]);
        let count = 1 + below(self.draws, largest);
        match self.draws.below(8) {
            // Many ways out, each with its own merge of every local, are what takes the most.
            0..5 => {
                let table =
                    format!("(br_table {} {UNKNOWN})", (0..count).map(|at| format!("{at} ")).collect::<String>());
                let exits = format!(") {} (br_if 0 {UNKNOWN})", self.use_all()).repeat(count);
                let exits = if self.draws.below(4) > 0 { exits.replace("(br_if 0", "return (br_if 0") } else { exits };
                let [before, between] = [self.assign_all(), self.assign_all()];
                format!("{before} {} (block {table}) {between} {table} {exits}", "(block ".repeat(count))
            }
            5 => {
                let constants: String = (0..count).map(|at| format!("({} {})", self.constant, 90_000 + at)).collect();
                format!("{constants} (call $nothing) {}", "(global.set 0)".repeat(count)).repeat(1 + count % 16)
            }
            6 => format!(
                "{} {} {}",
                "(loop ".repeat(count),
                self.assign_all(),
                format!("{} (br_if 0 {UNKNOWN}))", self.use_all()).repeat(count)
            ),
            _ => format!("(if {UNKNOWN} (then {})) (if {UNKNOWN} (then {} return))", self.assign_all(), self.use_all())
                .repeat(1 + count / 4),
        }
    }
}

#[test]
fn deep_frames() {
    let scratch = Scratch::new();
    arena().save(&scratch, "idle");
    fuzz(30, 2, |draws| {
        let &(kind, constant) = pick(draws, &TYPES);
        let stable = 1 + below(draws, 40);
        let locals = stable + 1 + below(draws, 40);
        let mut shape = Shape { draws, constant, locals, stable };
        let globals = format!("(global (mut {kind}) ({constant} 0))").repeat(locals);
        let body: String = (0..=shape.draws.below(2)).map(|_| shape.piece()).collect();
        let call = |source: &str| {
            format!("(call $f {})", (0..stable).map(|at| format!("({source}.get {at})")).collect::<String>())
        };
        let [params, others] = [stable, locals - stable].map(|count| format!("{kind} ").repeat(count));
        let function = format!("(func $f (param {params}) (local {others}) {} {body})", call("local"));
        arena().with(globals).with("(func $nothing)").with(function).observe(call("global")).save(&scratch, "bot");

        let [native, pulley] = ["native", "pulley"].map(|backend| {
            let flags = format!("--set tick_limit=1 --fuel 1e9 --json --engine no-cache --backend {backend}");
            scratch.run(&format!("match bot.wasm idle.wasm {flags}"))
        });
        assert_eq!(
            (native.status, &native.stdout, &native.stderr.lines().next()),
            (pulley.status, &pulley.stdout, &pulley.stderr.lines().next())
        );
        if native.status != Some(0) {
            native.exits(2).says("may need a stack frame");
            return false;
        }
        assert_eq!(native.json()["ticks"][0]["faults"], json!(["stack-overflow", null]));
        true
    });
}
