//! References that decline inputs, and runs with no reference, in real languages.

use crate::support::Desk;

const PAIR: &str = "a b; 0 <= a, b <= 5";
const QUOTIENT: &str = "a, b = map(int, input().split())\nprint(a // b)\n";

#[track_caller]
fn declines_a_zero_divisor(name: &str, reference: &str) {
    let desk = Desk::of(&[("sol.py", QUOTIENT), (name, reference)]);
    let words = format!("stress sol.py --reference {name} --format '{PAIR}' --family small");
    desk.run(&format!("{words} --seed 1 --cases 12 --no-sanitize"))
        .exits(0)
        .says("that the reference declined");
}

#[test]
fn a_failed_assertion_or_status_77_declines_in_python() {
    needs!("python3");
    for guard in ["assert b", "b or exit(77)"] {
        let reference = QUOTIENT.replace("print", &format!("{guard}\nprint"));
        declines_a_zero_divisor("ref.py", &reference);
    }
}

#[test]
fn a_failed_assertion_declines_in_c() {
    needs!("python3", "gcc");
    let reference = "#include <assert.h>\n#include <stdio.h>\nint main(void) { int a, b; \
        scanf(\"%d %d\", &a, &b); assert(b); printf(\"%d\\n\", a / b); }\n";
    declines_a_zero_divisor("ref.c", reference);
}

#[test]
fn a_java_reference_runs_with_its_assertions() {
    needs!("python3", "javac");
    let reference = "public class Main { public static void main(String[] x) throws Exception { \
        byte[] in = System.in.readAllBytes(); assert in[2] != '0'; \
        System.out.println((in[0] - '0') / (in[2] - '0')); } }\n";
    declines_a_zero_divisor("Main.java", reference);
}

#[test]
fn with_no_reference_a_value_that_is_cut_to_an_int_is_a_doubt_with_its_line() {
    needs!("gcc");
    let source = "#include <stdio.h>\nint main(void) {\n  long long a; scanf(\"%lld\", &a);\n  \
        int sum = 1;\n  sum += a;\n  printf(\"%d\\n\", sum);\n}\n";
    let words = "--seed 1 --cases 30 --format";
    let desk = Desk::with("sol.c", source);
    desk.run(&format!("sol.c {words} 'a; 2147483640 <= a <= 2147483650'"))
        .exits(3)
        .says("sol.c:5: runtime error: 2147483648 does not fit in an int");
    desk.run(&format!("sol.c {words} 'a; 1 <= a <= 9'"))
        .exits(0)
        .says("answers were not compared");
}
