//! What a build reads, and that nothing stale or missing decides a verdict.

use crate::support::{Desk, Fixture, Run};

const SUM_PY: &str = "print(sum(map(int, input().split())))\n";
const SUM_C: &str = "#include <stdio.h>\n/*top*/\n\
    int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", ADD(a, b)); }\n";
const RIGHT_ADD: &str = "#define ADD(a, b) (a + b)\n";
const WRONG_ADD: &str = "#define ADD(a, b) (a - b)\n";
const SUM_RS: &str = "fn main() {\n\
    let text = std::io::read_to_string(std::io::stdin()).unwrap();\n\
    println!(\"{}\", util::total(&text));\n}\n";
const TOTAL_RS: &str = "pub fn total(text: &str) -> i32 {\n\
    text.split_whitespace().flat_map(str::parse::<i32>).sum()\n}\n";

/// A desk whose one sample asks for 2 + 3.
pub fn sum_desk(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::of(files);
    desk.write("t/1.in", "2 3\n");
    desk.write("t/1.out", "5\n");
    desk
}

pub fn on_sample(desk: &Desk, words: &str) -> Run {
    desk.run(&format!("replay {words} --samples t --no-sanitize -j 1"))
}

#[test]
fn a_header_is_watched_however_its_folder_is_named() {
    needs!("gcc");
    let source = SUM_C.replaced("/*top*/", "#include <my/outer>");
    for (setup, flags) in [
        ("export C_INCLUDE_PATH=lib", ""),
        ("true", "--flags '-isystem lib'"),
    ] {
        let desk = sum_desk(&[("a.c", &source), ("lib/my/outer", "#include <my/add.h>\n")]);
        let words = format!("replay a.c --samples t --no-sanitize {flags}");
        for (header, status) in [(RIGHT_ADD, 0), (WRONG_ADD, 1)] {
            desk.write("lib/my/add.h", header);
            desk.run_in_shell(setup, &words).exits(status);
        }
    }
}

#[test]
fn a_new_header_that_shadows_another_or_is_tested_for_is_noticed() {
    needs!("gcc");
    let optional =
        "#if __has_include(\"mine.h\")\n#include \"mine.h\"\n#else\n#include \"add.h\"\n#endif";
    let desk = sum_desk(&[
        ("a.c", &SUM_C.replaced("/*top*/", optional)),
        ("lib/add.h", RIGHT_ADD),
    ]);
    on_sample(&desk, "a.c --include lib").exits(0);
    desk.write("add.h", WRONG_ADD);
    on_sample(&desk, "a.c --include lib").exits(1);
    desk.write("mine.h", RIGHT_ADD);
    on_sample(&desk, "a.c --include lib").exits(0);
}

/// `reference` gets its sum from the file `helper`, in which a `+` is turned into a `-`.
fn imports_its_neighbour(reference: (&str, &str), helper: (&str, &str)) {
    let desk = Desk::of(&[reference, helper, ("sol.py", SUM_PY), ("t/1.in", "2 3\n")]);
    let words = format!("sol.py --reference {}", reference.0);
    on_sample(&desk, &words).exits(0);
    desk.write(helper.0, helper.1.replaced('+', "-"));
    let run = on_sample(&desk, &words).says("expected -1");
    assert_ne!(run.code, Some(0));
}

#[test]
fn a_python_reference_imports_its_neighbours() {
    needs!("python3");
    let reference = "import sys, main\nprint(main.add(*map(int, input().split())))";
    imports_its_neighbour(
        ("ref.py", reference),
        ("main.py", "def add(a, b): return a + b"),
    );
}

#[test]
fn a_node_reference_imports_its_neighbours() {
    needs!("python3", "node");
    let reference = "console.log(require('../lib/add')(2, 3));";
    let helper = "module.exports = (a, b) => a + b;";
    imports_its_neighbour(("p/ref.js", reference), ("lib/add.js", helper));
}

#[test]
fn a_java_reference_uses_the_classes_beside_it() {
    needs!("python3", "javac");
    let reference = "public class Ref { public static void main(String[] words) { System.out.println(Main.add(2, 3)); } }";
    let helper = "class Main { static int add(int a, int b) { return a + b; } public static void main(String[] words) {} }";
    imports_its_neighbour(("Ref.java", reference), ("Main.java", helper));
}

#[test]
fn a_generator_imports_a_package_warm_but_a_subject_is_one_file() {
    needs!("python3");
    let desk = Desk::of(&[
        ("ref.py", SUM_PY),
        ("sol.py", &SUM_PY.replaced("sum", "max")),
        (
            "gen.py",
            "import random, sys\nfrom lib.pairs import pair\nprint(*pair(int(sys.argv[1])))",
        ),
        (
            "lib/pairs.py",
            "from .size import MOST\ndef pair(seed): return seed % MOST + 1, 1",
        ),
        ("lib/size.py", "MOST = 20"),
        (
            "random.py",
            "raise SystemExit('this is no module, but a solution')",
        ),
        ("importer.py", "import ref"),
    ]);
    let stress = |subject| {
        desk.run(&format!(
            "stress {subject} --reference ref.py --generator gen.py --family gen.py --seed 1 --cases 3 -j 1"
        ))
    };
    stress("sol.py").exits(1).says("(WA)");
    stress("importer.py")
        .exits(1)
        .says("(RE)")
        .says("as one file");
    assert_eq!(desk.names_in("lib"), ["pairs.py", "size.py"]);
}

#[test]
fn a_rust_module_beside_the_source_is_built_and_watched() {
    needs!("rustc");
    let desk = sum_desk(&[
        ("main.rs", &format!("mod util;\n{SUM_RS}")),
        ("util.rs", TOTAL_RS),
    ]);
    on_sample(&desk, "main.rs")
        .exits(0)
        .says("a judge wants them in one");
    desk.write("util.rs", TOTAL_RS.replaced("sum()", "product()"));
    on_sample(&desk, "main.rs").exits(1).says("actual 6");
}

#[test]
fn a_program_of_a_cargo_package_gets_its_crates() {
    needs!("rustc", "cargo");
    let package =
        |name| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n");
    let desk = sum_desk(&[
        ("abc/src/bin/a.rs", SUM_RS),
        ("util/Cargo.toml", &package("util")),
        ("util/src/lib.rs", TOTAL_RS),
    ]);
    on_sample(&desk, "abc/src/bin/a.rs")
        .exits(2)
        .says("there is no Cargo.toml");
    desk.write(
        "abc/Cargo.toml",
        package("abc") + "[dependencies]\nutil.path = '../util'\n",
    );
    on_sample(&desk, "abc/src/bin/a.rs").exits(0);
    desk.write("util/src/lib.rs", TOTAL_RS.replaced("sum()", "product()"));
    on_sample(&desk, "abc/src/bin/a.rs")
        .exits(1)
        .says("actual 6");
}

/// Puts a script called `name` first on PATH, which runs `before` and then the real tool.
fn wrap_tool(desk: &Desk, name: &str, before: &str) {
    let real = which::which(name).unwrap();
    let script = format!("#!/bin/sh\n{before}\nexec '{}' \"$@\"\n", real.display());
    desk.write(&format!("bin/{name}"), script);
    desk.make_executable(&format!("bin/{name}"));
}

#[test]
fn a_compiler_that_lacks_a_standard_uses_the_one_before() {
    needs!("g++");
    let desk = sum_desk(&[("a.cpp", &SUM_C.replaced("/*top*/", RIGHT_ADD))]);
    wrap_tool(&desk, "g++", "case \"$*\" in *gnu++2b*) exit 1; esac");
    let words = "replay a.cpp --lang cpp23 --samples t --no-sanitize";
    desk.run_in_shell("PATH=$PWD/bin:$PATH", words)
        .exits(0)
        .says("was built with -std=gnu++20");
}

#[test]
fn sanitizers_come_from_another_compiler_if_the_usual_one_has_none() {
    needs!("gcc", "cc");
    let overflow = "#define ADD(a, b) (top += a, a + b)\nvolatile int top = 2147483647;";
    let desk = sum_desk(&[("a.c", &SUM_C.replaced("/*top*/", overflow))]);
    wrap_tool(&desk, "gcc", "case \"$*\" in *fsanitize=*) exit 1; esac");
    desk.run_in_shell("PATH=$PWD/bin:$PATH", "replay a.c --samples t --sanitize")
        .exits(1)
        .says("signed integer overflow");
}

#[test]
fn a_java_release_that_is_newer_than_the_jdk_is_built_for_the_jdk() {
    needs!("javac");
    let source =
        "class Main { public static void main(String[] words) { System.out.println(5); } }";
    on_sample(
        &sum_desk(&[("Main.java", source)]),
        "Main.java --lang java99",
    )
    .exits(0)
    .says("this JDK lacks --release=99");
}

#[test]
fn garbage_alone_does_not_fill_the_jvms_memory() {
    needs!("javac");
    let source = "class Main { static int[] kept; public static void main(String[] words) {\n\
        for (int i = 0; i < 40000; i++) kept = new int[1000];\nSystem.out.println(5); } }";
    on_sample(
        &sum_desk(&[("Main.java", source)]),
        "Main.java --memory-limit 128",
    )
    .exits(0);
}

#[test]
fn only_lines_that_never_ran_are_listed_however_long_the_start_is() {
    needs!("g++", "objdump", "python3");
    // The start is long only on the sample, which it tells by its size, and line 9 runs only there.
    let source = "#include <cstdio>\n#include <sys/stat.h>\n#include <vector>\n\
        std::vector<std::vector<int>> rows(101, std::vector<int>());\n\
        int start = [] { struct stat in; fstat(0, &in); for (int i = 0; in.st_size == 8 && i < 4000000; i++) {} return 0; }();\n\
        int main() {\n  int a, b; scanf(\"%d %d\", &a, &b);\n\
        if (a + b == 200) {\n    rows[a] = std::vector<int>(b);\n  }\n\
        if (a < 0) {\n    puts(\"never\");\n  }\n\
        printf(\"%d\\n\", a + b);\n}\n";
    Desk::of(&[("sol.cpp", source), ("ref.py", SUM_PY), ("t/1.in", "100 100\n")])
        .run("stress sol.cpp --reference ref.py --samples t --format 'a b; 1 <= a, b <= 100' --no-sanitize --cases 140 --seed 1")
        .exits(0)
        .says("never ran line 12,");
}

#[test]
fn a_side_of_a_dialogue_that_closes_its_stdout_is_heard_to_end() {
    needs!("python3");
    let closing = "import os, sys\nprint(4, flush=True)\nos.close(1)\n";
    let desk = Desk::of(&[
        ("t/1.in", "1\n"),
        (
            "closes.py",
            &format!("{closing}os._exit(sys.stdin.read() != '4\\n')"),
        ),
        ("echo.py", "import sys\nprint(sys.stdin.read().strip())"),
        ("greedy.py", "input()\nprint(4, flush=True)\ninput()"),
        (
            "waits.py",
            "import sys\nwords = sys.stdin.read()\nprint('bye')\nexit(words != '4\\n')",
        ),
        ("speaks.py", &format!("{closing}os._exit(input() != 'bye')")),
    ]);
    on_sample(&desk, "echo.py --interactor closes.py").exits(0);
    on_sample(&desk, "greedy.py --interactor closes.py")
        .exits(1)
        .says("(RE)");
    on_sample(&desk, "speaks.py --interactor waits.py").exits(0);
}
