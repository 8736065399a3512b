//! Follows a marked bot's calls, and gives each unit of fuel to the function that burned it.

use bout_core::Fuel;
use wasmtime::CallHook;

use super::{
    FunctionFuel, Profile,
    call_tree::{CallTree, NodeId, ROOT},
    marks::Mark,
    names::{FAULT, FunctionId, HOST_CALL, MEMORY_GROWTH, Names},
    script_stack::ScriptStack,
};

pub(crate) struct Tracer {
    names: Names,
    /// For a script, whose functions are its interpreter's data, and not WebAssembly functions.
    script: Option<ScriptStack>,
    accounts: Vec<Account>,
    tree: CallTree,
    /// Empty unless a call is being traced.
    stack: Vec<Frame>,
    /// The stack's height wherever the host has called in, which it does again for `cabi_realloc`.
    entries: Vec<usize>,
    /// Who is charged for what the host takes, while it runs.
    host_work: Option<FunctionId>,
    /// Of the traced call.
    allowance: Fuel,
    seen: Fuel,
    /// Over all traced calls.
    fuel: Fuel,
    pub(crate) calls: u64,
}

#[derive(Clone, Default)]
struct Account {
    own: Fuel,
    with_callees: Fuel,
    calls: u64,
    /// Its frames on the stack. Only the outermost counts towards `with_callees`.
    open: u32,
}

struct Frame {
    function: FunctionId,
    node: NodeId,
    entered_at: Fuel,
    /// `MayLeave` or `Replacing`, until that call enters a function.
    announced: Option<Mark>,
}

impl Tracer {
    pub(crate) fn new(names: Names, script: Option<ScriptStack>) -> Self {
        Self {
            accounts: vec![Account::default(); names.count()],
            names,
            script,
            tree: CallTree::new(),
            stack: Vec::new(),
            entries: Vec::new(),
            host_work: None,
            allowance: 0,
            seen: 0,
            fuel: 0,
            calls: 0,
        }
    }

    /// Whether the running call is one that it follows.
    #[inline]
    pub(crate) fn is_tracing(&self) -> bool {
        !self.stack.is_empty()
    }

    /// Notes a request to grow a memory, which is either a mark or real growth.
    #[inline]
    pub(crate) fn memory_growing(&mut self, mark: Option<Mark>) {
        match mark {
            Some(_) if self.script.is_some() => {}
            Some(mark) => self.mark(mark),
            None => self.host_work = Some(MEMORY_GROWTH),
        }
    }

    /// Begins to trace a start or an `observe`.
    pub(crate) fn open(&mut self, root: FunctionId, allowance: Fuel) {
        (self.allowance, self.seen, self.host_work) = (allowance, 0, None);
        self.push(root);
    }

    /// `charged` is what the replay says of the call. It is more than was seen after a fault, or a script's answer.
    pub(crate) fn close(&mut self, charged: Fuel, has_faulted: bool) {
        self.unwind(1);
        self.host_work = Some(if has_faulted { FAULT } else { HOST_CALL });
        self.advance(charged);
        self.unwind(0);
        self.entries.clear();
        if let Some(script) = &mut self.script {
            script.clear();
        }
    }

    pub(crate) fn profile(&self, cut_at: Option<usize>) -> Profile {
        let names = &self.names;
        let called = (0..).zip(&self.accounts).filter(|(_, account)| account.with_callees > 0);
        let functions = called.map(|(function, &Account { own, with_callees, calls, .. })| FunctionFuel {
            name: names.of(function),
            own,
            with_callees,
            calls,
        });
        let mut functions: Vec<_> = functions.collect();
        functions.sort_by(|a, b| (b.own, b.with_callees, &a.name).cmp(&(a.own, a.with_callees, &b.name)));
        Profile { fuel: self.fuel, functions, stacks: self.tree.stacks(names), cut_at }
    }

    /// Control passes between the bot and the host, as it also does around each mark.
    #[inline]
    pub(crate) fn cross(&mut self, event: CallHook, spent: Fuel) {
        if self.script.is_some() && event.entering_host() {
            self.follow_script();
        }
        self.advance(spent);
        self.host_work = event.entering_host().then_some(HOST_CALL);
        match event {
            _ if self.script.is_some() => {}
            CallHook::CallingWasm => self.entries.push(self.stack.len()),
            CallHook::ReturningFromWasm => {
                let height = self.entries.pop().unwrap_or(1);
                self.unwind(height);
            }
            CallHook::CallingHost | CallHook::ReturningFromHost => {}
        }
    }

    /// A script's marks come just before its stack changes, so what is read here is what ran since the last one.
    fn follow_script(&mut self) {
        let Some(change) = self.script.as_mut().and_then(|script| script.read(&mut self.names)) else { return };
        self.accounts.resize(self.names.count(), Account::default());
        self.unwind(self.stack.len() - change.returned);
        for function in change.called {
            self.push(function);
        }
    }

    #[inline]
    fn mark(&mut self, mark: Mark) {
        // A frame below the floor is waiting for the host, and this call is none of its doing.
        let is_callers = self.stack.len() > self.entries.last().copied().unwrap_or(1);
        let top = self.stack.last_mut().filter(|_| is_callers);
        match (mark, top) {
            (Mark::Entered(function), top) if (function as usize) < self.accounts.len() => {
                if top.and_then(|top| top.announced.take()) == Some(Mark::Replacing) {
                    self.pop();
                }
                self.push(function);
            }
            (Mark::Returned, Some(top)) if top.announced == Some(Mark::MayLeave) => top.announced = None,
            (Mark::Returned, Some(_)) => self.pop(),
            (Mark::MayLeave | Mark::Replacing, Some(top)) => top.announced = Some(mark),
            // Only a bot that grows an empty memory of its own gets here, and it muddles nothing but its profile.
            _ => {}
        }
    }

    /// Charges what was burned since the last reading to whoever was running.
    #[inline]
    fn advance(&mut self, spent: Fuel) {
        let fuel = spent.min(self.allowance).saturating_sub(self.seen);
        if fuel == 0 {
            return;
        }
        if let Some(work) = self.host_work {
            self.push(work);
        }
        if let Some(top) = self.stack.last() {
            self.accounts[top.function as usize].own += fuel;
            self.tree.charge(top.node, fuel);
        }
        self.seen += fuel;
        self.fuel += fuel;
        if self.host_work.is_some() {
            self.pop();
        }
    }

    #[inline]
    fn push(&mut self, function: FunctionId) {
        let node = self.tree.child(self.stack.last().map_or(ROOT, |caller| caller.node), function);
        self.stack.push(Frame { function, node, entered_at: self.fuel, announced: None });
        let account = &mut self.accounts[function as usize];
        account.calls += 1;
        account.open += 1;
        self.calls += 1;
    }

    #[inline]
    fn pop(&mut self) {
        let Some(frame) = self.stack.pop() else { return };
        let account = &mut self.accounts[frame.function as usize];
        account.open -= 1;
        if account.open == 0 {
            account.with_callees += self.fuel - frame.entered_at;
        }
    }

    fn unwind(&mut self, height: usize) {
        while self.stack.len() > height {
            self.pop();
        }
    }
}
