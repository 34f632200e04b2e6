//! Every language with its real toolchain.

use crate::support::{Desk, Fixture, Run, briefly, c_program, submission};

/// The right program passes, warm where there is a runner, and fails once `-1` is spoiled. An
/// edit that reads `VARIANT` is made from the start, so that one slow build serves for both.
fn judges(ending: &str, options: &str, runner: &str, spoil: (&str, &str)) {
    let name = format!("main.{ending}");
    let right = submission(&format!("2206/right.{ending}"));
    let spoiled = right.replaced(spoil.0, spoil.1);
    let desk = Desk::with(
        &name,
        if spoil.1.contains("VARIANT") {
            &spoiled
        } else {
            &right
        },
    );
    let words = briefly(&format!("{name} --json {options} --cases 30"));
    let report = desk.run(&words).exits(0).json();
    assert_eq!(
        (&report["cases"], &report["runner"]),
        (&30.into(), &runner.into())
    );
    desk.write(&name, spoiled);
    let finding = desk.run_variant("spoiled", &words).finding();
    assert_eq!(
        (&finding["actual"], &finding["diagnosis"]),
        (&"0".into(), &"zero-when-unreachable".into())
    );
}

const SPOIL_JAVA: (&str, &str) = (
    "println(-1)",
    "println(System.getenv(\"VARIANT\") == null ? -1 : 0)",
);

#[test]
fn c() {
    needs!("gcc");
    judges("c", "", "fork", ("\"-1\"", "\"0\""));
}

#[test]
fn cpp() {
    needs!("g++");
    judges("cpp", "", "fork", ("<< -1", r#"<< -!getenv("VARIANT")"#));
}

#[test]
fn python() {
    needs!("python3");
    judges("py", "", "shared", ("return -1", "return 0"));
}

#[test]
fn pypy() {
    needs!("pypy3");
    judges("py", "--lang pypy", "shared", ("return -1", "return 0"));
}

#[test]
fn java() {
    needs!("javac");
    judges("java", "", "shared", SPOIL_JAVA);
}

#[test]
fn kotlin() {
    needs!("kotlinc", "javac");
    judges(
        "kt",
        "",
        "shared",
        (
            "println(-1)",
            r#"println(if (System.getenv("VARIANT") == null) -1 else 0)"#,
        ),
    );
}

#[test]
fn node() {
    needs!("node");
    judges("js", "", "shared", ("log(-1)", "log(0)"));
}

#[test]
fn rust() {
    needs!("rustc", "gcc");
    judges(
        "rs",
        "",
        "fork",
        (
            r#""-1""#,
            r#""{}", -i32::from(std::env::var("VARIANT").is_err())"#,
        ),
    );
}

#[test]
fn csharp() {
    needs!("dotnet");
    let desk = Desk::with("main.cs", submission("2206/right.cs"));
    desk.run("stress 2206 main.cs --cases 2 --max-side 9 --family random")
        .exits(0);
    desk.write("top.cs", "Console.WriteLine(new[] { 1 }.Skip(1).First());");
    desk.run("stress 2206 top.cs --max-side 1 --family tiny -j 1")
        .exits(1)
        .says("InvalidOperationException")
        .says("top.cs:line 1");
}

#[test]
fn csharp_with_mono_alone() {
    needs!("mcs", "mono");
    let desk = Desk::with("main.cs", submission("2206/right.cs"));
    let path = std::env::var_os("PATH").unwrap();
    let others = std::env::split_paths(&path).filter(|folder| !folder.join("dotnet").exists());
    let mut command = desk.command("stress 2206 main.cs --cases 4 --max-side 9 --family random");
    command.env("PATH", std::env::join_paths(others).unwrap());
    Run::from(command.output().unwrap())
        .exits(0)
        .says("4 boards");
}

#[test]
fn go() {
    needs!("go");
    judges("go", "", "cold", ("Println(-1)", "Println(0)"));
}

#[test]
fn a_missing_toolchain_says_what_to_install() {
    let desk = Desk::with("main.go", "package main");
    Run::from(
        desk.command("stress 2206 main.go")
            .env("PATH", "")
            .output()
            .unwrap(),
    )
    .exits(2)
    .says("apt install golang-go");
}

#[test]
fn a_compile_error_has_the_compilers_words_and_the_users_file_name() {
    needs!("g++", "python3", "javac", "node");
    let cases = [
        (
            "내 풀이.cpp",
            "int main() { return oops; }",
            "내 풀이.cpp:1:21: error:",
        ),
        ("a.py", "def f(:\n", "SyntaxError"),
        ("A.java", "class A { int x = ; }", "A.java:1: error"),
        ("a.js", "let = = 1", "SyntaxError"),
        ("B.java", "class B {}", "no main method"),
    ];
    for (name, source, words) in cases {
        Desk::with(name, source)
            .stress_briefly(&format!("'{name}'"))
            .exits(2)
            .says(words);
    }
}

#[test]
fn the_judges_flags_are_set_and_ours_can_be_overridden() {
    needs!("gcc");
    let code =
        "\n#if !defined(ONLINE_JUDGE) || !defined(BOJ) || defined(BREAK)\nreturn 3;\n#endif\n";
    let desk = Desk::with("solution.txt", c_program(code));
    desk.stress_briefly("solution.txt --cases 5")
        .exits(2)
        .says("--lang");
    desk.stress_briefly("solution.txt --lang c --cases 5")
        .exits(0);
    desk.stress_briefly("solution.txt --lang c --flags -DBREAK")
        .exits(1)
        .says("status 3")
        .says("--flags -DBREAK");
    desk.stress_briefly("solution.txt --lang pyhton")
        .exits(2)
        .says("Did you mean python?");
}

#[test]
fn a_newer_standard_is_tried_and_mentioned() {
    needs!("g++");
    let desk = Desk::with(
        "main.cpp",
        c_program("") + "template <class T> concept Any = true;\n",
    );
    desk.stress_briefly("main.cpp --cases 1")
        .exits(0)
        .says("compiles only with -std=gnu++20");
    desk.stress_briefly("main.cpp --cases 1 --lang cpp17")
        .exits(2);
}

#[test]
fn an_older_standard_is_tried_when_a_global_clashes_with_a_newer_library() {
    needs!("g++");
    let clash = "#include <cstddef>\nusing namespace std;\nint byte;\nint get() { return byte; }\n";
    Desk::with("main.cpp", c_program("") + clash)
        .stress_briefly("main.cpp --cases 1")
        .exits(0)
        .says("compiles only with -std=gnu++14");
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    needs!("gcc");
    let desk = Desk::with(
        "main.c",
        c_program("volatile char deep[60 << 20]; deep[0] = 1; deep[sizeof deep - 1] = 1;"),
    );
    desk.stress_briefly("main.c --cases 2").exits(0);
}

#[test]
fn executables_and_commands_run_from_where_the_user_is() {
    needs!("python3");
    let desk = Desk::with("my dir/sol#1.py", submission("2206/right.py"));
    desk.write(
        "run",
        format!("#!/bin/sh\nexec '{}' solve 2206\n", crate::support::BANRYE),
    );
    desk.stress_briefly("run --cases 5")
        .exits(2)
        .says("not executable");
    desk.make_executable("run");
    desk.stress_briefly("run --cases 5").exits(0);
    desk.stress_briefly("--cmd \"python3 'my dir/sol#1.py'\" --cases 3")
        .exits(0)
        .says("of 8 s");
    desk.stress_briefly("--cmd 'python3 missing.py'")
        .exits(2)
        .says("missing.py");
    desk.stress_briefly("--cmd 'sh -c \"exec ./run\"'")
        .exits(2)
        .says("absolute paths");
    desk.stress_briefly("--cmd 'cat mian.pl'")
        .exits(2)
        .says("did not get your program running");
    desk.write("broken.py", "def f(:");
    desk.stress_briefly("--cmd 'python3 broken.py'")
        .exits(2)
        .says("SyntaxError");
    desk.stress_briefly("--cmd 'no-such-program'")
        .exits(2)
        .says("cannot find");
    desk.stress_briefly("--cmd './run < in.txt'")
        .exits(2)
        .says("without a shell");
}

#[test]
fn the_shells_java_options_do_not_reach_the_program() {
    needs!("javac");
    let desk = Desk::with(
        "Main.java",
        submission("2206/right.java").replaced(SPOIL_JAVA.0, SPOIL_JAVA.1),
    );
    let mut command = desk.command(&briefly("Main.java --cases 2"));
    command.envs(
        ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"].map(|name| (name, "-Xlog:gc")),
    );
    crate::support::Run::from(command.output().unwrap()).exits(0);
}
