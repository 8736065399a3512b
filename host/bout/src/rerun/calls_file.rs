//! A rerun's calls as a file that each SDK can load in a native test. `docs/formats.md` specifies it.

use bout_values::text_word;

use super::Rerun;

const VERSION: u32 = 1;

impl Rerun {
    /// The starts and the observations that the bot was given, up to and including the step `last`.
    pub fn calls_file(&self, last: Option<usize>) -> String {
        let types = self.game.types();
        let mut file = format!("bout-calls {VERSION} {}\ntypes {}\n", self.game.name(), types.describe());
        file += &format!("budget {} {}\n", self.limits.fuel, self.limits.bank);
        file.extend(self.params.iter().map(|(key, value)| format!("param {} {}\n", text_word(key), text_word(value))));
        for step in self.steps.iter().filter(|step| last.is_none_or(|last| step.step <= last)) {
            if let Some(setup) = &step.setup {
                file += &format!("start {} {} {}", step.step, self.limits.start_fuel, step.seed);
                types.setup.write_words(setup, &mut file);
                file.push('\n');
            }
            file += &format!("observe {} {}", step.step, step.allowance);
            types.observation.write_words(&step.observation, &mut file);
            file.push('\n');
        }
        file
    }
}
