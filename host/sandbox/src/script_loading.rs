//! Loading scripts, and the runtimes that they share.

use std::sync::Arc;

use bout_core::{Digest, HostFailure, Program, ProgramKind, Runtime, ScriptLanguage};
use bout_games::GAMES;

use crate::{
    Bot, LoadError, SCRIPT_RUNTIME, Sandbox,
    admission::{Origin, Refusal},
    linked::Linked,
    module_script,
    sandbox::get_or_try_init,
    script,
    script_files::Script,
};

impl Sandbox {
    /// Puts JavaScript that has an import statement on the module runtime, and leaves every other program as it is.
    ///
    /// Only a parser can tell an import from a comment, so whatever the classic runtime accepts stays classic.
    pub fn identify(&self, program: Program) -> Result<Program, HostFailure> {
        let is_classic = program.kind == ProgramKind::Script && program.runtime().is_none();
        let script = is_classic.then(|| Script::read(&program).ok()).flatten();
        let Some(script) = script.filter(|script| script.files.main.contains("import")) else { return Ok(program) };
        let is_module = match self.load(&program) {
            Ok(_) => false,
            // The classic parser names the import, unless it meets a syntax error first.
            Err(LoadError::Refused(Refusal(cause))) => {
                cause.contains("cannot import")
                    || script.files.main.lines().any(|line| line.trim_start().starts_with("import"))
            }
            Err(LoadError::Host(failure)) => return Err(failure),
        };
        Ok(program.on_runtime(is_module.then(|| Runtime::latest(ScriptLanguage::JavaScript))))
    }

    /// Compiles the classic runtime now, so that scripts that are loaded side by side don't each do it.
    pub fn prepare_scripts(&self) -> Result<(), LoadError> {
        self.threads().install(|| self.script_runtime().map(drop))
    }

    /// As [`Self::prepare_scripts`], for module scripts.
    pub fn prepare_runtime(&self, runtime: &Runtime) -> Result<(), LoadError> {
        let key = self.job(runtime.digest, Origin::ScriptRuntime).key;
        let _turn = (!self.has_compiled(runtime)).then(|| self.cache.wait_for_turn(key));
        self.threads().install(|| self.module_runtime(runtime).map(drop))
    }

    /// Whether the cache has this runtime's machine code.
    pub fn has_cached(&self, runtime: &Runtime) -> bool {
        self.cache.has(self.job(runtime.digest, Origin::ScriptRuntime).key)
    }

    /// Whether this runtime can be used without compiling it.
    pub fn has_compiled(&self, runtime: &Runtime) -> bool {
        self.module_runtimes[&runtime.digest].get().is_some() || self.has_cached(runtime)
    }

    pub(crate) fn load_script(&self, program: &Program) -> Result<Bot, LoadError> {
        let script = Arc::new(Script::read(program)?);
        let Some(runtime) = program.runtime() else {
            let linked = self.script_runtime()?;
            return Ok(Bot { games: vec![script::inspect(&linked, &script)?], script: Some(script), ..linked.into() });
        };
        let linked = self.module_runtime(runtime)?;
        let code = module_script::compile(&linked, &script)?;
        let mut script = Arc::into_inner(script).expect("the instance that compiled it is gone");
        script.code = code;
        let games = GAMES.iter().map(|game| game.name.into()).collect();
        Ok(Bot { games, script: Some(script.into()), ..linked.into() })
    }

    fn script_runtime(&self) -> Result<Arc<Linked>, LoadError> {
        let load =
            || self.link(self.cached(SCRIPT_RUNTIME, self.job(Digest::of(SCRIPT_RUNTIME), Origin::ScriptRuntime))?);
        get_or_try_init(&self.script_runtime, load).cloned()
    }

    fn module_runtime(&self, runtime: &Runtime) -> Result<Arc<Linked>, LoadError> {
        let job = self.job(runtime.digest, Origin::ScriptRuntime);
        let compile = || self.admit_and_compile(&bout_scripts::component(runtime), job);
        let load = || self.link(self.cache.get_or_compile(&self.runtime().engine, job.key, compile)?);
        get_or_try_init(&self.module_runtimes[&runtime.digest], load).cloned()
    }
}
