//! A warm run must not hide a failure.

use crate::support::{Desk, Fixture, c_program, python_program, submission};

/// The board with the row `010` comes last, and is like the others in every way that earns an audit.
pub fn desk_with_an_unaudited_board(name: &str, source: &str) -> Desk {
    let desk = Desk::with(name, source);
    for (index, row) in ["000", "100", "001", "010"].into_iter().enumerate() {
        desk.write(
            &format!("boards/{index}.in"),
            format!("3 3\n000\n{row}\n000\n"),
        );
    }
    desk
}

#[track_caller]
fn fails_on_the_unaudited_board(name: &str, source: &str, variant: &str) {
    let desk = desk_with_an_unaudited_board(name, source);
    let finding = desk
        .run_variant(
            variant,
            &format!(
                "stress 2206 {name} --samples boards --family stored --max-side 3 --json -j 1"
            ),
        )
        .finding();
    assert_eq!(finding["case"], 4, "{variant}: {source}");
}

fn java_program(code: &str) -> String {
    let oddity = format!(
        "if (grid.length == 3 && grid[1].equals(\"010\")) {{ {code} }}\nseen[0][0][0] = true;"
    );
    submission("2206/right.java").replaced("seen[0][0][0] = true;", &oddity)
}

#[test]
fn nothing_is_output_after_system_exit_by_any_route() {
    needs!("javac");
    let source = java_program(
        "java.io.PrintWriter late = new java.io.PrintWriter(System.getenv(\"VARIANT\").equals(\"file\") \
         ? new java.io.FileOutputStream(java.io.FileDescriptor.out) : System.out); \
         try { late.println(5); System.exit(0); } finally { late.flush(); }",
    );
    for route in ["file", "System.out"] {
        fails_on_the_unaudited_board("Main.java", &source, route);
    }
}

#[test]
fn nodes_own_globals_behave_as_in_a_real_process() {
    needs!("node");
    for oddity in [
        "if (typeof URL !== 'undefined') throw 1",
        "if ('pid' in process) throw 1",
    ] {
        let check = format!(
            "if (require('fs').readFileSync('/dev/stdin', 'utf8').includes('010')) {oddity};\n"
        );
        fails_on_the_unaudited_board("main.js", &(check + &submission("2206/right.js")), "");
    }
}

#[test]
fn what_python_does_as_it_ends_counts_without_an_audit() {
    needs!("python3");
    for oddity in [
        "sys.stdout.flush(); open(1, 'w').close(); print()",
        "class Late:\n  def __del__(self): print(grid)\n late = Late()",
    ] {
        let ending = format!(
            "grid = sys.stdin.read().split()[2:]\nprint(shortest(grid), end='')\nif '010' in grid:\n {oddity}"
        );
        fails_on_the_unaudited_board("main.py", &python_program(&ending), "");
    }
}

#[test]
fn a_variable_that_was_never_set_is_judged_by_a_fresh_process() {
    needs!("gcc");
    // Some of the stack that start-up has used is not zero, wherever the compiler puts the array.
    let code = "char peek[9] = \"\"; pread(0, peek, 8, 3);\n\
                volatile char unset[4096]; int litter = 0; for (int i = 0; i < 4096; i++) litter |= unset[i];\n\
                if (rows == 3 && cols == 3 && litter && !strncmp(peek, \"\\n000\\n010\", 8)) return puts(\"0\") < 0;";
    let desk = desk_with_an_unaudited_board("main.c", &c_program(code));
    let finding = desk
        .run("stress 2206 main.c --samples boards --family stored --no-sanitize --json -j 1")
        .finding();
    assert!(desk.input_of(&finding).starts_with("3 3\n000\n010"));
}

#[test]
fn the_smallest_board_is_audited() {
    needs!("python3");
    // Only a warm run has the runner among its modules.
    let ending = "grid = sys.stdin.read().split()[2:]\nprint(shortest(grid) + (grid == ['0'] and 'banrye_serve' not in sys.modules))";
    let desk = Desk::with("main.py", python_program(ending));
    let finding = desk
        .run("stress 2206 main.py --seed 1 --max-side 3 --json -j 1")
        .finding();
    assert_eq!(desk.input_of(&finding), "1 1\n0\n");
}

#[test]
fn saved_findings_and_replays_run_cold() {
    needs!("python3");
    let ending = "grid = sys.stdin.read().split()[2:]\nprint(shortest(grid) + ('010' in grid and 'banrye_serve' not in sys.modules))";
    let desk = desk_with_an_unaudited_board("main.py", &python_program(ending));
    let report = desk
        .run("replay 2206 main.py --from boards --json")
        .exits(1)
        .json();
    assert_eq!(
        (&report["findings"][0]["case"], &report["runner"]),
        (&4.into(), &"cold".into())
    );
    std::fs::create_dir(desk.path("saved")).unwrap();
    std::fs::rename(desk.path("boards"), desk.path("saved/2206")).unwrap();
    desk.run("stress 2206 main.py --out saved --cases 4 --max-side 3 --family tiny -j 1")
        .exits(1);
}

#[test]
fn a_failure_under_some_hash_seeds_names_its_seed_and_repeats() {
    needs!("python3");
    // Right under the seed 0, which warm runs start with.
    let ending = "import os\nfirst = next(iter({'a', 'b'}))\nfirst = first if os.environ['PYTHONHASHSEED'] != '0' else 'a'\n\
                  print(shortest(sys.stdin.read().split()[2:]) + (first != 'a'))";
    let desk = Desk::with("main.py", python_program(ending));
    let run = desk
        .run("stress 2206 main.py --seed 1 --family tiny --max-side 3 -j 1")
        .exits(1)
        .says("depends on the hash seed")
        .says("PYTHONHASHSEED=");
    assert!(run.reproduction().contains("--hash-seed"));
    for _ in 0..2 {
        desk.run(run.reproduction()).exits(1);
    }
    desk.run("replay 2206 main.py --max-side 1")
        .exits(1)
        .says("fails WA counterexamples/2206/");
    desk.run("stress 2206 main.py --hash-seed 0 --cases 20 --family random --max-side 4 -j 1")
        .exits(0);
}
