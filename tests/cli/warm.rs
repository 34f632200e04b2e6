//! Warm runners must never change a verdict, even for programs that leak state on purpose.

use crate::support::{Desk, Fixture, Run, briefly, c_program, python_program, submission};

#[track_caller]
fn variant_runs_on(runner: &str, name: &str, source: &str, variant: &str) -> Run {
    let words = briefly(&format!("{name} --cases 8 --json"));
    let run = Desk::with(name, source)
        .run_variant(variant, &words)
        .exits(0);
    assert_eq!(run.json()["runner"], runner, "{source}\n{}", run.stderr);
    run
}

#[track_caller]
fn runs_on(runner: &str, name: &str, source: &str) -> Run {
    variant_runs_on(runner, name, source, "")
}

/// The right Java program, with an oddity for each value of `VARIANT`.
fn odd_java() -> String {
    let start = "public static void main(String[] arguments) throws IOException {";
    let threaded = "static final String VARIANT = System.getenv(\"VARIANT\");\n\
        public static void main(String[] a) throws IOException { if (!VARIANT.equals(\"threaded\")) solve(); \
        else new Thread(null, () -> { try { solve(); } catch (IOException e) {} }, \"\", 1 << 26).start(); }\n\
        static void solve() throws IOException {";
    let caught_exit = "if (VARIANT.equals(\"caught exit\")) \
        try { System.out.close(); input.close(); System.exit(0); } catch (Throwable all) { System.out.println(9); return; }\n\
        System.exit(0);";
    let leftovers = "if (VARIANT.equals(\"leftover\")) new java.util.Timer(true);\n\
        if (VARIANT.equals(\"late print\") && rows * cols == 1) { \
        Thread late = new Thread(() -> { try { Thread.sleep(30); } catch (Exception e) {} System.out.println(1); }); \
        late.setDaemon(true); late.start(); return; }\nseen[0][0][0] = true;";
    submission("2206/right.java")
        .replaced(start, threaded)
        .replaced("System.exit(0);", caught_exit)
        .replaced("seen[0][0][0] = true;", leftovers)
}

/// The board that a program treats oddly comes fourth.
fn desk_with_a_late_one_cell_board(name: &str, source: &str) -> Desk {
    let desk = Desk::with(name, source);
    for (name, board) in [
        ("a", "2 1\n0\n0\n"),
        ("b", "2 2\n00\n00\n"),
        ("c", "2 2\n01\n00\n"),
        ("d", "1 1\n0\n"),
    ] {
        desk.write(&format!("boards/{name}.in"), board);
    }
    desk
}

#[test]
fn python_shares_an_interpreter_however_it_reads_and_writes() {
    needs!("python3");
    let endings = [
        "print(shortest(open(0).read().split()[2:]))\nexit()",
        "n = int(input().split()[0])\nsys.stdout.write(str(shortest([input() for _ in range(n)])))\nsys.exit(0)",
        "import os\nos.write(1, b'%d' % shortest(os.read(0, os.fstat(0).st_size).decode().split()[2:]))",
        "out = open(1, 'w')\nout.write(str(shortest(sys.stdin.buffer.read().decode().split()[2:])))",
        "print(shortest(sys.stdin.read().split()[2:]))\nsys.stdout.close()\nsys.stdin.close()\nsys.stdout = None",
        "assert sys.getrecursionlimit() == 1000\nsys.setrecursionlimit(10**6)\nif __name__ == '__main__': print(shortest(list(map(str.strip, sys.stdin))[1:]))",
    ];
    for ending in endings {
        runs_on("shared", "main.py", &python_program(ending)).omits("falling back");
    }
}

#[test]
fn python_forks_for_programs_that_could_leak() {
    needs!("python3");
    let solve = "print(shortest(sys.stdin.read().split()[2:]))";
    let endings = [
        format!("import builtins\n{solve}\nbuiltins.print = None"),
        format!("import math\nassert not hasattr(math, 'seen')\nmath.seen = 1\n{solve}"),
        format!(
            "import heapq\ndef mark(self): self.seen = 1\nassert not hasattr(heapq, 'seen')\nmark(heapq)\n{solve}"
        ),
        format!("assert 'x' not in sys.modules\nsys.modules['x'] = sys\n{solve}"),
        format!(
            "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.001), {solve})).start()"
        ),
        format!(
            "import threading, time\nthreading.Thread(target=time.sleep, args=(99,), daemon=True).start()\n{solve}"
        ),
        format!("import atexit\natexit.register(lambda: {solve})"),
    ];
    for ending in endings {
        runs_on("fork", "main.py", &python_program(&ending))
            .says("falling back to a fork for each run: the program");
    }
}

#[test]
fn a_program_that_is_right_only_with_leftover_state_is_caught() {
    needs!("python3", "javac");
    let python = python_program(
        "import math\ngrid = sys.stdin.read().split()[2:]\nprint(shortest(grid) if grid != ['0'] or hasattr(math, 'seen') else 0)\nmath.seen = 1",
    );
    let java = submission("2206/right.java").replaced(
        "seen[0][0][0] = true;",
        "if (System.setProperty(\"seen\", \"1\") == null && rows * cols == 1) return;\nseen[0][0][0] = true;",
    );
    for (name, source) in [("main.py", python), ("Main.java", java)] {
        let desk = Desk::with(name, source);
        desk.write("counterexamples/2206/a.in", "1 2\n00\n");
        assert_eq!(
            desk.input_of(
                &desk
                    .run(&format!(
                        "stress 2206 {name} --json --max-side 2 --family tiny -j 1"
                    ))
                    .finding()
            ),
            "1 1\n0\n"
        );
    }
}

#[test]
fn native_constructors_and_statics_are_fresh_in_every_fork() {
    needs!("g++");
    let source = submission("2206/right.cpp").replaced("int rows, cols;\n    std::cin >> rows >> cols;", "")
        .replaced("int main() {", "int wait4, rows, cols;\nstruct Early { Early() { std::ios::sync_with_stdio(false); std::cin >> rows >> cols; } } early;\nint main() {");
    runs_on("fork", "main.cpp", &source);
}

#[test]
fn a_crashed_runner_falls_back_and_says_so() {
    needs!("gcc");
    // Only a forked run has a parent with its own name.
    let code = "char name[99] = \"\"; sprintf(name, \"/proc/%d/comm\", getppid()); fgets(name, 99, fopen(name, \"r\"));\nif (!strcmp(name, \"program\\n\")) kill(getppid(), SIGKILL);";
    runs_on("cold", "main.c", &c_program(code))
        .says("falling back to a fresh process for each run: the warm runner ended");
}

#[test]
fn java_survives_exits_closed_streams_and_threads() {
    needs!("javac");
    let runs_on = |runner, variant| variant_runs_on(runner, "Main.java", &odd_java(), variant);
    runs_on("shared", "caught exit");
    runs_on("shared", "threaded");
    runs_on("cold", "leftover").says("leaves a thread running");
}

#[test]
fn node_gets_fresh_globals_and_a_working_readline() {
    needs!("node");
    let body = submission("2206/right.js").replaced(
        "require(\"fs\").readFileSync(\"/dev/stdin\", \"utf8\")",
        "lines.join(' ')",
    );
    let source = format!(
        "if (global.seen || [].seen) throw 1;\nglobal.seen = Array.prototype.seen = true;\nconst lines = [];\nrequire('readline').createInterface({{input: process.stdin, output: process.stdout}}).on('line', line => lines.push(line)).on('close', () => {{\n{body}}});"
    );
    runs_on("shared", "main.js", &source);
    runs_on(
        "cold",
        "main.js",
        &format!("require('os');\n{}", submission("2206/right.js")),
    )
    .says("uses the module os");
}

#[test]
fn node_leaves_odd_exits_and_closed_streams_to_a_real_process() {
    needs!("node");
    for (oddity, note) in [
        ("process.exit('done')", "no integer"),
        ("process.stdout.end()", "end on a standard stream"),
    ] {
        let source = format!(
            "if (require('fs').readFileSync('/dev/stdin', 'utf8').includes('010')) {oddity};\n"
        );
        let desk = crate::audits::desk_with_an_unaudited_board(
            "main.js",
            &(source + &submission("2206/right.js")),
        );
        let [warm, cold] = ["", "--cold --out cold"].map(|mode| {
            desk.run(&format!(
                "stress 2206 main.js --samples boards --family stored --max-side 3 -j 1 {mode}"
            ))
        });
        assert_eq!(warm.says(note).code, cold.code);
    }
}

#[test]
fn what_a_program_does_as_it_ends_counts_when_warm() {
    needs!("python3", "javac", "node");
    let python = |oddity: &str| {
        python_program(&format!(
            "grid = sys.stdin.read().split()[2:]\nprint(shortest(grid), end='')\nif grid == ['0']:\n {oddity}"
        ))
    };
    let node_check = "if (require('fs').readFileSync('/dev/stdin', 'utf8') < '2' && Buffer.from('') instanceof Uint8Array) process.exit(1);\n";
    let programs = [
        (
            "main.py",
            python("sys.stdout.flush(); open(1, 'w').close(); print()"),
        ),
        (
            "main.py",
            python("class Late:\n  def __del__(self): print(grid)\n late = Late()"),
        ),
        (
            "main.py",
            python(
                "def late():\n  try: yield\n  finally: print(grid)\n waiting = late(); next(waiting)",
            ),
        ),
        ("Main.java", odd_java()),
        (
            "main.js",
            node_check.to_owned() + &submission("2206/right.js"),
        ),
    ];
    for (name, source) in programs {
        let desk = desk_with_a_late_one_cell_board(name, &source);
        let finding = desk
            .run_variant(
                "late print",
                &format!("replay 2206 {name} --from boards --json -j 1"),
            )
            .finding();
        assert_eq!(finding["case"], 4, "{source}");
    }
}

#[test]
fn limits_hold_when_warm() {
    needs!("python3");
    let on_one_cell = |action: &str| {
        python_program(&format!(
            "grid = sys.stdin.read().split()[2:]\nif grid == ['0']:\n    {action}\nprint(shortest(grid))"
        ))
    };
    let cases = [
        ("while True: pass", "TLE"),
        ("hog = b'x' * (60 << 20)", "MLE"),
        ("while True: print('x' * 999)", "OLE"),
    ];
    for (action, verdict) in cases {
        let desk = desk_with_a_late_one_cell_board("main.py", &on_one_cell(action));
        let finding = desk
            .run("replay 2206 main.py --from boards --time-limit 300ms --memory-limit 50 --json -j 1")
            .finding();
        assert_eq!(
            (&finding["verdict"], &finding["case"]),
            (&verdict.into(), &4.into())
        );
        assert_eq!(
            finding["remarks"].to_string().contains("--lang pypy"),
            verdict == "TLE"
        );
    }
}

#[test]
fn a_python_generator_gets_its_seeds_in_one_interpreter() {
    needs!("python3");
    Desk::with("gen.py", "import sys\nprint(int(sys.argv[1]) + 1)\n")
        .run("gen --generator gen.py --family gen.py --count 3 --out inputs -v")
        .exits(0)
        .omits("falling back");
}
