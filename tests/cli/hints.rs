//! Hints say only what was seen, and never hold up the finding.

use crate::support::{Desk, Fixture, Run, c_program, python_program, submission};

#[test]
fn deep_recursion_is_told_from_endless_recursion() {
    needs!("python3");
    let ending = |depth: &str| {
        format!(
            "def down(left): return left and down(left - 1)\ndown({depth})\nprint(shortest(sys.stdin.read().split()[2:]))"
        )
    };
    let run = |depth| {
        Desk::with("a.py", python_program(&ending(depth)))
            .stress_briefly("a.py")
            .exits(1)
    };
    run("5000")
        .says("it ends with the right answer")
        .says("sys.setrecursionlimit");
    run("-1").says("never ends").omits("sys.setrecursionlimit");
}

#[test]
fn a_constant_output_is_described_and_not_guessed_at() {
    needs!("python3");
    let run = |problem: &str, source: &str| {
        Desk::with("a.py", source)
            .run(&format!("stress {problem} a.py"))
            .exits(1)
    };
    run("13460", "input()\nprint(-1)")
        .says("it never finds a win")
        .omits("standard input");
    run("2206", "input()\nprint(77)")
        .says("though it reads its input")
        .omits("standard input");
}

#[test]
fn one_visited_is_named_when_walls_are_tried_first() {
    needs!("python3");
    let source = "rows, cols = map(int, input().split())\ngrid = [input() for _ in range(rows)]\n\
        queue, seen = [(0, 0, 0, 1)], {(0, 0)}\n\
        for row, col, broken, length in queue:\n \
        if (row, col) == (rows - 1, cols - 1): print(length); break\n \
        near = [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]\n \
        near = [(grid[r][c] == '1', r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]\n \
        for wall, r, c in sorted(near, key=lambda cell: not cell[0]):\n  \
        if broken + wall < 2 and (r, c) not in seen: seen.add((r, c)); queue.append((r, c, broken + wall, length + 1))\n\
        else: print(-1)";
    let finding = Desk::with("a.py", source)
        .run("stress 2206 a.py --seed 1 --json")
        .finding();
    assert_eq!(finding["diagnosis"], "one-visited");
}

#[test]
fn a_program_that_prints_every_solution_is_told_that_more_follows() {
    needs!("gcc");
    let all = c_main!(
        r#"int n; scanf("%d", &n); for (int i = 1; i < n; i++) printf("%d %d\n", i, n - i);"#
    );
    let checker = c_checker!(
        "int n, one, other;",
        r#"fscanf(fopen(words[1], "r"), "%d", &n);"#,
        r#"return sscanf(output, "%d %d %d", &one, &other, &n) != 2 || one + other != n;"#
    );
    let desk = Desk::of(&[
        ("p/correct.c", &all.replaced("i < n", "i < 2")),
        ("p/checker.c", checker),
        ("all.c", all),
    ]);
    for n in [2, 3, 5, 9, 1_000_000] {
        desk.write(&format!("p/{n}.in"), format!("{n}\n"));
    }
    desk.run("stress p all.c --seed 1")
        .exits(1)
        .says("more output follows")
        .omits("may be wrong");
}

#[test]
fn a_hang_is_announced_and_waited_out_once() {
    needs!("gcc");
    let desk = Desk::new();
    // Each run that outlasts the limit of 2 s leaves a mark.
    let hang = format!(
        "if (rows > 2) {{ sleep(2); FILE *log = fopen({:?}, \"a\"); fputc('x', log); fclose(log); pause(); }}",
        desk.path("marks")
    );
    desk.write("main.c", c_program(&hang));
    desk.run("stress 2206 main.c --seed 1 --time-limit 2s --max-side 3 --no-sanitize")
        .exits(1)
        .says("is still running after")
        .says("(TLE)")
        .says("board 3 ");
    assert_eq!(desk.read("marks"), "x");
}

#[test]
fn a_program_that_is_only_slow_on_a_small_board_is_no_hang() {
    needs!("gcc");
    let desk = Desk::with("main.c", c_program("if (rows == 2) usleep(700000);"));
    desk.write("boards/a.in", "2 1\n0\n0\n");
    desk.write("boards/b.in", "3 1\n0\n0\n0\n");
    desk.run("stress 2206 main.c --samples boards --family stored --no-sanitize")
        .exits(0)
        .says("Passed: 2 boards");
}

#[test]
fn a_commands_crash_is_a_runtime_error_and_its_syntax_error_is_not() {
    needs!("node");
    let run = |source: &str| {
        Desk::with("main.js", source)
            .run("stress 2206 --cmd 'node main.js' --max-side 1 --family tiny")
    };
    run("JSON.parse('{')").exits(1).says("(RE)");
    run("let = = 1")
        .exits(2)
        .says("did not get your program running");
}

#[test]
fn a_missing_library_says_what_to_install() {
    needs!("gcc");
    let run = |header: &str, compiler: &str| -> Run {
        let desk = Desk::with("main.c", format!("#include <{header}>\n"));
        std::fs::create_dir(desk.path("bin")).unwrap();
        std::os::unix::fs::symlink(which::which(compiler).unwrap(), desk.path("bin/gcc")).unwrap();
        desk.run_in_shell("PATH=$PWD/bin:$PATH", "stress 2206 main.c")
            .exits(2)
    };
    run("boost/no_such_header.hpp", "gcc").says("apt install libboost-dev");
    needs!("clang");
    run("testlib.h", "clang").says("needs testlib.h");
}

#[test]
fn java_that_is_newer_than_the_judges_gets_a_note() {
    needs!("javac");
    let source = submission("2206/right.java").replaced(
        "seen[0][0][0] = true;",
        "seen[0][0][0] = switch (rows) { default -> true; };",
    );
    Desk::with("Main.java", source)
        .stress_briefly("Main.java --cases 1")
        .exits(0)
        .says("does not compile as Java 11");
}

#[test]
fn javascript_may_be_a_module() {
    needs!("node");
    let source = submission("2206/right.js").replaced("require(\"fs\")", "fs");
    Desk::with("main.js", format!("import fs from 'fs';\n{source}"))
        .stress_briefly("main.js --cases 2")
        .exits(0);
}

#[test]
fn an_answer_in_another_order_suggests_a_checker() {
    needs!("gcc");
    let pair = c_main!(r#"int n; scanf("%d", &n); printf("%d %d\n", 1, n);"#);
    let desk = Desk::of(&[
        ("brute.c", pair),
        ("swapped.c", &pair.replaced("1, n", "n, 1")),
        ("wrong.c", &pair.replaced("1, n", "n, 0")),
    ]);
    let stress = |subject: &str| {
        desk.run(&format!(
            "stress {subject} --reference brute.c --format 'n; 2 <= n <= 9' --seed 1 --no-sanitize"
        ))
        .exits(1)
    };
    stress("swapped.c").says("Only the order differs");
    stress("wrong.c").omits("order");
}
