//! Source files as people keep them.

use crate::support::{Desk, Fixture, briefly, c_program, python_program, submission};

const ANSWER: &str = "shortest(sys.stdin.read().split()[2:])";

#[test]
fn names_and_encodings_do_not_matter() {
    needs!("python3", "gcc", "javac");
    let cp949 = |text: String| {
        encoding_rs::EUC_KR
            .encode(&text.replaced('\n', "\r\n"))
            .0
            .into_owned()
    };
    let files = [
        (
            "벽 부수기 #1/풀이 (2).py",
            cp949(format!(
                "# 벽 부수고 이동하기\n{}",
                submission("2206/right.py")
            )),
        ),
        (
            "declared.py",
            cp949(format!(
                "# -*- coding: cp949 -*-\n# 똠방각하\n{}",
                submission("2206/right.py")
            )),
        ),
        (
            "-$(x) ;.c",
            format!("\u{feff}{}", c_program("")).into_bytes(),
        ),
        (
            "풀이.java",
            cp949(format!(
                "// 너비 우선 탐색\n{}",
                submission("2206/right.java")
            )),
        ),
    ];
    for (name, bytes) in files {
        Desk::with(name, bytes)
            .stress_briefly(&format!("'./{name}' --cases 2"))
            .exits(0);
    }
}

#[test]
fn any_java_class_runs_with_a_note() {
    needs!("javac");
    let source = submission("2206/right.java").replaced(
        "class Main",
        "package 백준.gold;\nclass Helper {}\npublic class 벽부수기",
    );
    let run = Desk::with(
        "Other.java",
        format!("\u{feff}{}", source.replaced("import ", "//")).replaced_once(
            "package 백준.gold;",
            "package 백준.gold; import java.io.*; import java.util.*;",
        ),
    )
    .stress_briefly("Other.java --cases 4");
    run.exits(0)
        .says("running the class 백준.gold.벽부수기; a judge wants it named Main")
        .omits("falling back");
}

#[test]
fn the_cache_goes_by_content_and_headers_not_by_name() {
    needs!("gcc");
    let desk = Desk::with(
        "a/main.c",
        format!(
            "#include \"limit.h\"\n{}",
            c_program("if (rows > LIMIT) return 0;")
        ),
    );
    desk.write("a/limit.h", "#define LIMIT 1000\n");
    desk.write("b/main.c", c_program("return 0;"));
    desk.stress_briefly("a/main.c --cases 20").exits(0);
    desk.stress_briefly("b/main.c --cases 20 --out other")
        .exits(1);
    desk.write("a/limit.h", "#define LIMIT 1\n");
    desk.stress_briefly("a/main.c --cases 20").exits(1);
}

#[test]
fn a_damaged_cache_entry_is_rebuilt() {
    needs!("gcc");
    let desk = Desk::with("main.c", c_program(""));
    let run = || {
        desk.command(&briefly("main.c --cases 1"))
            .env("BANRYE_CACHE", desk.path("cache"))
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(run(), Some(0));
    for entry in desk.names_in("cache") {
        desk.write(&format!("cache/{entry}/program"), "");
    }
    assert_eq!(run(), Some(0));
}

#[test]
fn a_local_input_file_is_named_even_if_it_is_beside_the_source() {
    needs!("python3", "gcc", "javac");
    let freopen = submission("2206/right.c").replaced(
        "int rows, cols,",
        "freopen(\"input.txt\", \"r\", stdin);\n    int rows, cols,",
    );
    let set_in = submission("2206/right.java").replaced(
        "BufferedReader input =",
        "System.setIn(new java.io.FileInputStream(\"input.txt\")); BufferedReader input =",
    );
    for (name, source) in [
        (
            "a.py",
            python_program(&format!("sys.stdin = open('input.txt')\nprint({ANSWER})")),
        ),
        (
            "b.c",
            freopen.replaced("int rows, cols,", "perror(\"freopen\"); int rows, cols,"),
        ),
        ("a.c", freopen),
        ("A.java", set_in),
    ] {
        let desk = Desk::with(name, source);
        desk.write("input.txt", "1 1\n0\n");
        desk.stress_briefly(name)
            .exits(1)
            .says("uses the local file input.txt");
    }
}

#[test]
fn a_local_file_that_the_judge_never_opens_is_not_blamed() {
    needs!("gcc");
    let code = "\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\nif (rows == 3) return 0;";
    Desk::with("a.c", c_program(code))
        .stress_briefly("a.c")
        .exits(1)
        .omits("local file");
}

#[test]
fn a_file_behind_nodes_platform_switch_is_not_blamed() {
    needs!("node");
    for file in ["'./input.txt'", "__dirname + '/input.txt'"] {
        let source = format!(
            "console.log(require('fs').readFileSync(process.platform === 'linux' ? 0 : {file}).length);"
        );
        Desk::with("main.js", source)
            .run("stress 2206 main.js --max-side 4 --family tiny -j 1")
            .exits(1)
            .omits("local file");
    }
}

#[test]
fn node_may_read_stdin_by_a_relative_path() {
    needs!("node");
    let mark = "require('fs').writeFileSync('dev/mark', '', {flag: 'wx'});";
    let desk = Desk::with("main.js", mark.to_owned() + &submission("2206/right.js"));
    desk.stress_briefly("main.js --cases 2 --cold").exits(0);
    for path in ["'./dev/stdin'", "'dev/stdin'", "__dirname + '/dev/stdin'"] {
        let desk = Desk::with(
            "main.js",
            submission("2206/right.js").replaced("\"/dev/stdin\"", path),
        );
        assert!(desk.read("main.js").contains(path));
        desk.stress_briefly("main.js --cases 3")
            .exits(0)
            .omits("falling back");
    }
}

#[test]
fn a_missing_return_is_not_called_only_debug_prints() {
    needs!("python3");
    let desk = Desk::with(
        "main.py",
        python_program(&format!(
            "cells = {ANSWER}\nif cells > 0: print(cells)\nprint(-1)"
        )),
    );
    desk.stress_briefly("main.py")
        .exits(1)
        .says("missing return")
        .omits("Only debug prints");
}

#[test]
fn a_program_that_ignores_its_input_is_told_so() {
    needs!("python3");
    let desk = Desk::with("sample.py", python_program("print(shortest(['01', '00']))"));
    desk.write(
        "uncalled.py",
        python_program(&format!("def main():\n    print({ANSWER})")),
    );
    desk.write(
        "nearly.py",
        python_program(&format!("print(min(2, {ANSWER}))")),
    );
    desk.stress_briefly("sample.py")
        .exits(1)
        .says("printed the same on every board tried");
    desk.stress_briefly("uncalled.py")
        .exits(1)
        .says("printed nothing on every board tried");
    desk.write(
        "swapped.py",
        python_program(&format!("print(1 if {ANSWER} < 0 else -1)")),
    );
    desk.stress_briefly("swapped.py")
        .exits(1)
        .omits("on every board tried");
    desk.stress_briefly("nearly.py")
        .exits(1)
        .omits("on every board tried");
}

#[test]
fn debug_prints_are_named_only_when_they_are_the_only_fault() {
    needs!("python3");
    let desk = Desk::with(
        "right.py",
        python_program(&format!("print('start', 1)\nprint({ANSWER})")),
    );
    desk.write(
        "wrong.py",
        format!("print('start')\n{}", submission("2206/one_visited.py")),
    );
    desk.stress_briefly("right.py")
        .exits(1)
        .says("Only debug prints");
    desk.run("replay 2206 right.py --max-side 2")
        .exits(1)
        .says("Only debug prints")
        .says("Failed: 1 finding");
    desk.stress_briefly("wrong.py")
        .exits(1)
        .omits("Only debug prints")
        .says("the answer itself may be wrong");
}

#[test]
fn an_answer_between_debug_prints_is_found() {
    needs!("python3");
    // The trace ends in 1 and the answer on the smallest board is 1, but only by chance.
    let noisy =
        |answer: &str| python_program(&format!("print('go')\nprint({answer})\nprint('calls', 1)"));
    let desk = Desk::with("right.py", noisy(ANSWER));
    desk.stress_briefly("right.py")
        .exits(1)
        .says("Only debug prints")
        .says("on line 2 from the end");
    desk.write("wrong.py", noisy(&format!("abs({ANSWER})")));
    desk.stress_briefly("wrong.py")
        .exits(1)
        .omits("Only debug prints");
}

#[test]
fn files_named_in_flags_are_part_of_the_cache_key() {
    needs!("gcc");
    let desk = Desk::with("main.c", c_program("if (rows > LIMIT) return 0;"));
    for (limit, status) in [(1000, 0), (1, 1)] {
        desk.write("extra/k.h", format!("#define LIMIT {limit}\n"));
        desk.stress_briefly("main.c --cases 20 --flags '-include extra/k.h'")
            .exits(status);
    }
}

#[test]
fn a_package_json_above_the_cache_changes_nothing() {
    needs!("node");
    let desk = Desk::with("main.js", submission("2206/right.js"));
    desk.write("package.json", r#"{"type": "module"}"#);
    let output = desk
        .command(&briefly("main.js --cases 3"))
        .env("BANRYE_CACHE", desk.path("cache"))
        .output()
        .unwrap();
    crate::support::Run::from(output)
        .exits(0)
        .omits("falling back");
}
