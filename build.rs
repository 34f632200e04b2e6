//! Tells Cargo what it cannot know by itself.

/// What Linux and macOS give a main thread. Windows would give an eighth of it.
const STACK_BYTES: u32 = 8 << 20;

fn main() {
    // The corpus is embedded by a macro that cannot tell Cargo what it read.
    println!("cargo::rerun-if-changed=corpus");
    let target = |part| std::env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    if target("OS") == "windows" {
        match target("ENV").as_str() {
            "msvc" => println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}"),
            _ => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}"),
        }
    }
}
