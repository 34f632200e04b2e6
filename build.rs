//! The corpus is embedded by a macro that cannot tell Cargo what it read.

fn main() {
    println!("cargo::rerun-if-changed=corpus");
}
