//! From a program to a bot: admitting, compiling and linking it.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Arc, PoisonError},
};

use bout_core::{Digest, HostFailure, Program, ProgramKind};
use wasmtime::component::Component;

use crate::{
    Bot, LoadError, Sandbox,
    admission::{self, Facts, Origin, Refusal},
    bot::RANDOM_BOT,
    cache::Compiled,
    direct::Wiring,
    faults,
    linked::Linked,
};

/// How one component is compiled.
#[derive(Clone, Copy)]
pub(crate) struct Job {
    origin: Origin,
    is_optimised: bool,
    /// In the cache.
    pub key: Digest,
}

impl Sandbox {
    /// Says that no stranger shaped this component's code. If it is loaded after this, it is optimised.
    pub fn trust(&self, program: &Program) {
        self.trusted.lock().unwrap_or_else(PoisonError::into_inner).insert(program.digest());
    }

    /// Admits and compiles a bot, or finds it in the cache.
    pub fn load(&self, program: &Program) -> Result<Bot, LoadError> {
        self.threads().install(|| match program.kind {
            ProgramKind::Component if program.bytes() == RANDOM_BOT => {
                let job = self.job(program.digest(), Origin::ScriptRuntime);
                Ok(Bot { is_random: true, ..self.link(self.admit_and_compile(RANDOM_BOT, job)?)?.into() })
            }
            ProgramKind::Component => Ok(self.link(self.cached(program.bytes(), self.job_of(program))?)?.into()),
            ProgramKind::Script => self.load_script(program),
        })
    }

    /// Whether this is a component that the cache does not have.
    pub fn must_compile(&self, program: &Program) -> bool {
        program.kind == ProgramKind::Component && !self.cache.has(self.job_of(program).key)
    }

    /// A component's machine code, for [`Self::load_compiled_by`] in a sandbox with the same options.
    pub fn compile(&self, program: &Program) -> Result<Vec<u8>, LoadError> {
        let job = self.job_of(program);
        let encoded = self.threads().install(|| self.cached(program.bytes(), job))?.encode(job.key);
        Ok(encoded.map_err(|error| HostFailure(format!("a compiled bot could not be written out: {error:#}")))?)
    }

    /// As [`Self::load`], but a stranger's component that is not in the cache is compiled by `compile`, and never in this
    /// process.
    ///
    /// # Safety
    ///
    /// What `compile` gives is run as machine code, so it must come from [`Self::compile`].
    #[expect(unsafe_code)]
    pub unsafe fn load_compiled_by<E: From<LoadError>>(
        &self,
        program: &Program,
        compile: impl FnOnce() -> Result<Vec<u8>, E>,
    ) -> Result<Bot, E> {
        let (engine, Job { key, is_optimised, .. }) = (&self.runtime().engine, self.job_of(program));
        if program.kind == ProgramKind::Script || program.bytes() == RANDOM_BOT || is_optimised {
            return Ok(self.load(program)?);
        }
        let compiled = self.cache.get_or_compile(engine, key, || {
            let failure = || LoadError::from(HostFailure("a compiled bot could not be loaded".into()));
            Ok::<_, E>(unsafe { Compiled::decode(engine, key, &compile()?) }.ok_or_else(failure)?)
        })?;
        Ok(self.link(compiled)?.into())
    }

    /// For the benchmark of what the stack counter costs: a trusted component, compiled without it.
    #[doc(hidden)]
    pub fn load_uncounted(&self, program: &Program) -> Result<Bot, LoadError> {
        let facts = Facts { start_functions: 0, ..admission::admit(program.bytes(), Origin::Author)?.facts };
        Ok(self.link(self.machine_code(program.bytes(), facts, self.job_of(program))?)?.into())
    }

    fn job_of(&self, program: &Program) -> Job {
        self.job(program.digest(), Origin::Author)
    }

    pub(crate) fn job(&self, component: Digest, origin: Origin) -> Job {
        let is_trusted = origin == Origin::ScriptRuntime
            || self.trusted.lock().unwrap_or_else(PoisonError::into_inner).contains(&component);
        let is_optimised = is_trusted && self.speedups.optimise_trusted;
        Job { origin, is_optimised, key: self.cache.key(component, origin, is_optimised) }
    }

    pub(crate) fn link(&self, mut compiled: Compiled) -> Result<Arc<Linked>, LoadError> {
        compiled.wiring.take_if(|_| !self.speedups.direct_calls);
        Ok(Arc::new(Linked::new(&self.linker, compiled)?))
    }

    pub(crate) fn cached(&self, bytes: &[u8], job: Job) -> Result<Compiled, LoadError> {
        self.cache.get_or_compile(&self.runtime().engine, job.key, || self.admit_and_compile(bytes, job))
    }

    pub(crate) fn admit_and_compile(&self, bytes: &[u8], job: Job) -> Result<Compiled, LoadError> {
        let admitted = admission::admit(bytes, job.origin)?;
        self.machine_code(&admitted.wasm, admitted.facts, job)
    }

    fn machine_code(&self, wasm: &[u8], facts: Facts, job: Job) -> Result<Compiled, LoadError> {
        let runtime = self.runtime();
        let compile = || -> wasmtime::Result<Compiled> {
            let (wired, wiring) = Wiring::read(wasm).unzip();
            let wasm = wired.as_deref().unwrap_or(wasm);
            let component = match job.is_optimised {
                false => Component::from_binary(&runtime.engine, wasm)?,
                // SAFETY: wasmtime makes these bytes on the same line.
                #[expect(unsafe_code)]
                true => unsafe {
                    Component::deserialize(&runtime.engine, runtime.optimiser()?.precompile_component(wasm)?)?
                },
            };
            Ok(Compiled { component, facts, wiring })
        };
        let cause = match panic::catch_unwind(AssertUnwindSafe(compile)) {
            Ok(Ok(compiled)) => return Ok(compiled),
            Ok(Err(error)) if faults::is_from_system(&error) => {
                return Err(HostFailure(format!("the system failed while compiling a bot: {error:#}")).into());
            }
            Ok(Err(error)) => format!("{error:#}"),
            Err(_) => "the compiler gave up".to_owned(),
        };
        Err(Refusal(format!("it does not compile ({cause}); build it with `bout build`")).into())
    }
}
