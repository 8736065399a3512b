//! `bout completions`, and the example in every command's help.

use crate::support::{BOUT, Ran, Scratch};

#[test]
fn bash_completes_commands_and_flags() {
    let scratch = Scratch::new();
    let complete = |words: &[&str]| {
        let script = r#"source <("$0" completions bash); COMP_WORDS=(bout "$@"); COMP_CWORD=$#
            _bout bout "${COMP_WORDS[$#]}" "${COMP_WORDS[$#-1]}"; echo "${COMPREPLY[*]}""#;
        Ran::of(scratch.program("bash").args(["-c", script, BOUT]).args(words)).exits(0).stdout
    };
    assert_eq!(complete(&["swe"]), "sweep\n");
    assert_eq!(complete(&["compare", "--aga"]), "--against\n");
}

#[test]
fn other_shells_get_a_script_and_an_unknown_one_gets_the_list() {
    let scratch = Scratch::new();
    for shell in ["zsh", "fish", "PowerShell", "elvish"] {
        scratch.run(&format!("completions {shell}")).exits(0).says("per-pair");
    }
    scratch.run("completions csh").exits(2).says("zsh");
}

#[test]
fn every_commands_help_has_an_example() {
    let scratch = Scratch::new();
    let help = scratch.run("--help").exits(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands.filter(|command| *command != "help").collect();
    assert!(commands.contains(&"compare"), "{help}");
    for command in commands {
        let help = scratch.run(&format!("{command} --help")).exits(0).stdout;
        let examples = help.split_once("Example").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("bout {command}")), "{help}");
    }
}
