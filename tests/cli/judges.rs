//! A program is built and run as its judge would do it.

use crate::support::{Desk, Fixture};
use crate::toolchains::{on_sample, sum_desk};

const SUM_PY: &str = "print(sum(map(int, input().split())))\n";
const PAIRS: &str = "--format 'a b; 1 <= a, b <= 1e9' --seed 1";

/// Under each option, the program must print the answer beside it.
fn prints_under(name: &str, source: &str, answers: &[(&str, &str)]) {
    for (option, answer) in answers {
        let desk = sum_desk(&[(name, source)]);
        desk.write("t/1.out", answer);
        on_sample(&desk, &format!("{name} {option}")).exits(0);
    }
}

#[test]
fn c_gets_each_judges_defines_and_standard() {
    needs!("gcc");
    let say = |name| format!("#ifdef {name}\nputs(\"{name}\");\n#endif\n");
    let source = format!(
        "#include <stdio.h>\nint main(void) {{\n{}printf(\"%d\", __STDC_VERSION__ > 201112); }}",
        ["ONLINE_JUDGE", "ATCODER", "BOJ"].map(say).concat()
    );
    let answers = [
        ("", "ONLINE_JUDGE\n0"),
        ("--judge atcoder", "ONLINE_JUDGE\nATCODER\n1"),
        ("--judge boj", "ONLINE_JUDGE\nBOJ\n0"),
        ("--judge codeforces", "ONLINE_JUDGE\n0"),
        ("--judge kattis", "1"),
    ];
    prints_under("a.c", &source, &answers);
}

#[test]
fn rust_gets_each_judges_cfg() {
    needs!("rustc");
    let source = r#"fn main() { println!("{} {}", cfg!(ONLINE_JUDGE), cfg!(atcoder)); }"#;
    let answers = [("", "true false"), ("--judge atcoder", "false true")];
    prints_under("a.rs", source, &answers);
}

#[test]
fn the_jvm_gets_each_judges_properties_and_heap() {
    needs!("javac");
    let source = "class Main { public static void main(String[] words) {\n\
        boolean isRoomy = Runtime.getRuntime().totalMemory() > 500 << 20;\n\
        System.out.println(System.getProperty(\"ONLINE_JUDGE\") + \" \" + isRoomy); } }";
    let answers = [
        ("", "true true"),
        ("--judge codeforces", "true false"),
        ("--judge kattis --memory-limit 256", "null false"),
    ];
    prints_under("Main.java", source, &answers);
}

#[test]
fn node_gets_atcoders_arguments() {
    needs!("node");
    let answers = [("", "[]"), ("--judge atcoder", "[ONLINE_JUDGE,ATCODER]")];
    prints_under(
        "a.js",
        "console.log(`[${process.argv.slice(2)}]`)",
        &answers,
    );
}

#[test]
fn only_atcoder_lifts_pythons_limit_on_digits() {
    needs!("python3");
    let source = "import sys\nprint(getattr(sys, 'get_int_max_str_digits', lambda: 1)() > 0)";
    prints_under("a.py", source, &[("--judge boj", "True")]);
    prints_under(
        "a.py",
        "print(len(str(10**5000)))",
        &[("--judge atcoder", "5001")],
    );
}

#[test]
fn a_result_that_needs_a_wide_long_is_no_pass_on_codeforces() {
    needs!("gcc", "python3");
    let product = "#include <stdio.h>\nint main(void) {\n\
        long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a * b); }";
    let wide = product
        .replaced("long", "long long")
        .replaced("%ld", "%I64d");
    let desk = Desk::of(&[
        ("narrow.c", product),
        ("wide.c", &wide),
        ("ref.py", "a, b = map(int, input().split())\nprint(a * b)"),
    ]);
    let stress = |words| {
        desk.run(&format!(
            "stress {words} --reference ref.py {PAIRS} --cases 30"
        ))
    };
    stress("narrow.c --judge codeforces --no-sanitize")
        .exits(3)
        .says("32");
    stress("narrow.c --judge atcoder --no-sanitize").exits(0);
    stress("wide.c --judge codeforces --no-sanitize").exits(0);
}

#[test]
fn a_package_that_this_machine_lacks_accuses_nobody() {
    needs!("python3", "node");
    for (name, source) in [
        ("a.py", "from no_such_package import SortedList"),
        ("a.js", "require('no_such_package')"),
    ] {
        let desk = sum_desk(&[(name, source)]);
        on_sample(&desk, name).exits(2).says("no_such_package");
        assert!(!desk.path("counterexamples").exists());
    }
}

#[test]
fn named_files_stand_for_the_streams_warm_or_cold() {
    needs!("gcc", "python3");
    let filed = "#include <stdio.h>\nint main(void) { int a, b;\n\
        freopen(\"sum.in\", \"r\", stdin); freopen(\"sum.out\", \"w\", stdout);\n\
        scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }";
    let desk = Desk::of(&[
        ("right.c", filed),
        ("wrong.c", &filed.replaced("a + b", "a + b + (a == b)")),
        ("endless.c", &filed.replaced("printf", "for (;;) printf")),
        ("ref.py", SUM_PY),
    ]);
    let stress = |subject| {
        desk.run(&format!(
            "stress {subject} --reference ref.py {PAIRS} --input-file sum.in --output-file sum.out \
             --cases 30 --no-sanitize"
        ))
    };
    stress("right.c").exits(0).says("a fork for each run");
    stress("wrong.c")
        .exits(1)
        .says("input 1 1 expected 2 actual 3")
        .omits("local file");
    desk.write("t/1.in", "2 3\n");
    desk.write("t/1.out", "5\n");
    on_sample(&desk, "endless.c --input-file sum.in --output-file sum.out")
        .exits(1)
        .says("(OLE)");
}

#[test]
fn a_generators_own_arguments_come_before_the_seed_whatever_they_hold() {
    needs!("python3");
    let generator =
        "import sys\nassert len(sys.argv) == 3\nprint(len(sys.argv[1]), int(sys.argv[2]) % 99)";
    let checks_first = |length| format!("a, b = map(int, input().split())\nprint(b + {length})");
    for (argument, length) in [("20", 2), ("'two words'", 9)] {
        let desk = Desk::of(&[("gen.py", generator), ("ref.py", SUM_PY)]);
        desk.write("sol.py", checks_first(length));
        let words = format!("--generator \"gen.py {argument}\" --cases 5");
        desk.run(&format!("stress sol.py --reference ref.py {words}"))
            .exits(0);
    }
}

#[test]
fn a_checkers_failed_assertion_is_its_reason() {
    needs!("gcc", "python3");
    let in_c = "#include <assert.h>\n#include <stdio.h>\n\
        int main(int count, char **words) { int sum = fgetc(fopen(words[2], \"r\")); assert(sum == '5'); }";
    let in_python = "import sys\ntotal = open(sys.argv[2]).read()\nassert total.split() == ['5']";
    for (name, checker, reason) in [
        ("check.c", in_c, "assert(sum == '5')"),
        ("check.py", in_python, "assert total.split() == ['5']"),
    ] {
        let desk = sum_desk(&[(name, checker), ("a.py", "print(6)")]);
        on_sample(&desk, &format!("a.py --checker {name}"))
            .exits(1)
            .says(reason)
            .omits("crashed");
    }
}
