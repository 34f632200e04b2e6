//! Programs that are built with sanitizers.

use crate::support::{Desk, c_program};

/// The line of `c_program`'s source that holds its code.
fn line_of(source: &str, code: &str) -> usize {
    source.lines().position(|line| line.contains(code)).unwrap() + 1
}

#[test]
fn a_sanitizers_report_is_a_runtime_error_with_its_line() {
    needs!("gcc");
    let cases = [
        (
            "undefined",
            "volatile int top = 2147483647; top += rows;",
            "signed integer overflow",
        ),
        (
            "address",
            "volatile char *three = malloc(3); three[rows + 2] = 1;",
            "heap-buffer-overflow",
        ),
    ];
    for (sanitizer, code, error) in cases {
        let source = c_program(code);
        let run = Desk::with("my.c", &source).run(&format!(
            "stress 2206 my.c --max-side 1 --family tiny -j 1 --flags -fsanitize={sanitizer}"
        ));
        run.exits(1)
            .says("(RE)")
            .says(&format!("my.c:{}:", line_of(&source, code)))
            .says(error)
            .omits("Shadow byte");
    }
}

#[test]
fn a_leak_and_the_sanitizers_own_memory_are_not_findings() {
    needs!("gcc");
    let churn = "for (int i = 0; i < 300; i++) { char *volatile block = malloc(1 << 20); memset(block, 1, 1 << 20); if (i) free(block); }";
    Desk::with("a.c", c_program(churn))
        .run("stress 2206 a.c --cases 1 --family tiny -j 1 --flags -fsanitize=address")
        .exits(0);
}
