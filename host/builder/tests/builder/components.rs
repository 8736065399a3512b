//! From a compiler's output to a component.

use super::*;

fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}

fn built_from(shop: &Workshop, text: &str) -> Vec<u8> {
    shop.write("bot.toy", wat::parse_str(text).unwrap());
    shop.build().unwrap().bytes
}

#[test]
fn functions_names_stay_and_paths_go() {
    let component = built_from(&Workshop::new(), &module_text(12, r#"(@custom ".debug_str" "/home/someone")"#));
    assert!(holds(&component, "named-observe"));
    assert!(!holds(&component, "someone") && !holds(&component, "from-a-path") && !holds(&component, "wasi:"));
}

#[test]
fn exports_are_renamed() {
    let shop = Workshop::with_recipe(&format!("{RECIPE}[rename_exports]\nbegin = 'bout:games/{{game}}@1.0.0#start'"));
    let expected = shop.build().unwrap().bytes;
    assert_eq!(built_from(&shop, &module_text(12, "").replace("bout:games/baseball@1.0.0#start", "begin")), expected);
}

#[test]
fn a_component_passes_as_it_is() {
    let shop = Workshop::new();
    let component = shop.build().unwrap().bytes;
    shop.write("bot.toy", &component);
    assert_eq!(shop.build().unwrap().bytes, component);
}

#[test]
fn the_adapter_links_any_function_and_imports_only_what_is_used() {
    let imports = r#"(import "wasi_snapshot_preview1" "random_get" (func (param i32 i32) (result i32)))
                     (import "wasi_snapshot_preview1" "fd_seek" (func (param i32 i64 i32 i32) (result i32)))"#;
    let component = built_from(&Workshop::new(), &module_text(12, imports));
    assert!(holds(&component, "wasi:random/random@0.2.0") && !holds(&component, "wasi:cli/stdout"));
}

#[test]
fn an_import_that_no_host_has_is_named() {
    let shop = Workshop::new();
    shop.write("bot.toy", wat::parse_str(module_text(12, r#"(import "env" "launch" (func))"#)).unwrap());
    assert!(message(shop.build()).contains("launch"));
}
