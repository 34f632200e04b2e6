//! Interactive problems: the guessing game that `init` writes.

use crate::support::{Desk, Fixture};
use serde_json::Value;

const CPP: &str = r#"#include <cstdio>
#include <cstdlib>
int main() {
    int low = 1, high; char reply[9];
    scanf("%d", &high);
    /*start*/
    while (low < high) {
        int middle = (low + high) / 2;
        printf("? %d\n", middle); fflush(stdout);
        if (scanf("%8s", reply) != 1) abort();
        if (reply[0] == 'y') high = middle; else low = middle + 1;
    }
    printf("! %d\n", low); fflush(stdout);
    /*end*/
}"#;
const PYTHON: &str = r#"import sys
low, high = 1, int(sys.stdin.readline())
#start
while low < high:
    middle = (low + high) // 2
    print("?", middle); sys.stdout.flush()
    if sys.stdin.readline()[0] == "y": high = middle
    else: low = middle + 1
print("!", low); sys.stdout.flush()
#end
"#;
const JAVA: &str = r#"import java.io.*;
public class Main {
    static final String VARIANT = System.getenv("VARIANT");
    public static void main(String[] words) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter out = new PrintWriter(System.out);
        int low = 1, high = Integer.parseInt(in.readLine());
        /*start*/
        while (low < high) {
            int middle = (low + high) / 2;
            out.println("? " + middle); out.flush();
            if (in.readLine().equals("yes")) high = middle; else low = middle + 1;
        }
        out.println("! " + low); out.flush();
        /*end*/
    }
}"#;

/// The template's interactor, in a language that starts quickly: no side of a dialogue runs warm.
const INTERACTOR: &str = c_main!(
    "int largest, secret, guess; char mark, *line = NULL; size_t room;",
    r#"fscanf(fopen(words[1], "r"), "%d %d", &largest, &secret);"#,
    r#"printf("%d\n", largest);"#,
    "for (int asked = 0; fflush(stdout), getline(&line, &room, stdin) > 0; asked++) {",
    r#"if (sscanf(line, "%c %d", &mark, &guess) != 2) break;"#,
    "if (mark == '!') return guess != secret;",
    r#"if (asked == 10) return fputs("more than 10 questions", stderr), 1;"#,
    r#"puts(secret <= guess ? "yes" : "no");"#,
    "}",
    "return 1;"
);

fn quick_game() -> Desk {
    let desk = game();
    std::fs::remove_file(desk.path("p/interactor.py")).unwrap();
    desk.write("p/interactor.c", INTERACTOR);
    desk
}

/// The game with no reference, and with one stored input that needs all ten questions.
fn game() -> Desk {
    let desk = Desk::new();
    desk.run("init p --template interactive").exits(0);
    std::fs::remove_file(desk.path("p/correct.py")).unwrap();
    desk.write("p/sample_1.in", "1000 1000\n");
    desk
}

fn finding_of(desk: &Desk, name: &str, source: String, variant: &str) -> Value {
    desk.write(name, source);
    let words = format!("replay p {name} --time-limit 1s --no-sanitize --json");
    desk.run_variant(variant, &words).finding()
}

/// Each pair is an edit of the right program. Edits that read `VARIANT` are all made from the
/// start, so that one slow build serves for all.
struct Mistakes {
    one_by_one: (&'static str, &'static str),
    flush: (&'static str, &'static str),
    crash: (&'static str, &'static str),
    endless: (&'static str, &'static str),
}

fn gets_each_verdict(name: &str, right: &str, mistakes: Mistakes) {
    let desk = quick_game();
    let edits = [
        mistakes.one_by_one,
        mistakes.flush,
        mistakes.crash,
        mistakes.endless,
    ];
    let is_lasting = |(_, new): &(&str, &str)| new.contains("VARIANT");
    let lasting = edits.into_iter().filter(is_lasting);
    let right = lasting.fold(right.to_owned(), |text, (old, new)| text.replaced(old, new));
    desk.write(name, &right);
    let report = desk
        .run(&format!("stress p {name} --cases 4 --no-sanitize --json"))
        .exits(0)
        .json();
    assert_eq!(
        (&report["compared"], &report["runner"]),
        (&4.into(), &"cold".into())
    );
    let replayed = |variant, edit @ (old, new): (&str, &str)| {
        let source = if is_lasting(&edit) {
            right.clone()
        } else {
            right.replaced(old, new)
        };
        let finding = finding_of(&desk, name, source, variant);
        std::fs::remove_dir_all(desk.path("counterexamples")).unwrap();
        finding
    };
    // Each of these programs would crash on a closed pipe.
    let finding = replayed("one by one", mistakes.one_by_one);
    assert_eq!(finding["verdict"], "WA");
    assert_eq!(finding["checker"], "more than 10 questions");
    let finding = replayed("flush", mistakes.flush);
    assert_eq!(finding["verdict"], "TLE");
    assert_eq!(finding["dialogue"], "interactor: 1000");
    assert!(finding["remarks"][0].as_str().unwrap().contains("flush"));
    assert_eq!(replayed("crash", mistakes.crash)["verdict"], "RE");
    let finding = replayed("endless", mistakes.endless);
    assert_eq!(finding["verdict"], "OLE");
    assert!(finding["dialogue"].as_str().unwrap().len() < 4000);
}

#[test]
fn cpp() {
    needs!("gcc", "g++");
    let mistakes = Mistakes {
        one_by_one: ("(low + high) / 2", "low"),
        flush: ("fflush(stdout);", ""),
        crash: ("/*start*/", "abort();"),
        endless: ("/*end*/", "for (;;) puts(\"and on\");"),
    };
    gets_each_verdict("main.cpp", CPP, mistakes);
}

#[test]
fn python() {
    needs!("gcc", "python3");
    let mistakes = Mistakes {
        one_by_one: ("(low + high) // 2", "low"),
        flush: ("; sys.stdout.flush()", ""),
        crash: ("#start", "high //= 0"),
        endless: ("#start", "while True: print('x' * 999, end='')"),
    };
    gets_each_verdict("main.py", PYTHON, mistakes);
}

#[test]
fn java() {
    needs!("gcc", "javac");
    let mistakes = Mistakes {
        one_by_one: (
            "(low + high) / 2",
            r#""one by one".equals(VARIANT) ? low : (low + high) / 2"#,
        ),
        flush: (
            "out.flush();",
            r#"if (!"flush".equals(VARIANT)) out.flush();"#,
        ),
        crash: (
            "/*end*/",
            r#"if ("crash".equals(VARIANT)) high /= 0; /*end*/"#,
        ),
        endless: (
            "/*end*/",
            r#"while ("endless".equals(VARIANT)) out.println("and on");"#,
        ),
    };
    gets_each_verdict("Main.java", JAVA, mistakes);
}

#[test]
fn the_hidden_input_is_shrunk_and_the_finding_repeats() {
    needs!("gcc", "g++");
    let desk = quick_game();
    desk.write("main.cpp", CPP.replaced("(low + high) / 2", "low"));
    let run = desk
        .run("stress main.cpp --interactor p/interactor.c --format 'n s; 10 <= s <= n <= 16' --seed 1 --no-sanitize")
        .exits(1)
        .says("input 12 11 dialogue interactor: 12 program: ? 1 interactor: no");
    desk.run(run.reproduction())
        .exits(1)
        .says("more than 10 questions");
}

#[test]
fn a_crash_on_the_interactors_last_word_is_a_wrong_answer() {
    needs!("python3");
    let desk = game();
    // It is at work for a while between its last word and its exit.
    let interactor =
        "print(5, flush=True)\ninput()\nprint(-1, flush=True)\nsum(range(3_000_000))\nexit(1)";
    desk.write("p/interactor.py", interactor);
    let source = "import os\ninput()\nprint('? 1')\ninput()\nos._exit(9)";
    assert_eq!(
        finding_of(&desk, "main.py", source.into(), "")["verdict"],
        "WA"
    );
}

#[test]
fn waiting_for_a_busy_interactor_is_not_sleep() {
    needs!("python3");
    let desk = game();
    let thinker = "import time\nquery = input()\nend = time.monotonic() + 1.2\nwhile time.monotonic() < end: pass\nprint(query)";
    desk.write("p/interactor.py", thinker);
    desk.write("main.py", "print(7)\nassert input() == '7'");
    desk.run("replay p main.py --time-limit 1s").exits(0);
}

#[test]
fn a_missing_flush_is_the_programs_when_it_speaks_first() {
    needs!("python3");
    let desk = game();
    desk.write(
        "p/interactor.py",
        "import sys\nif not sys.stdin.readline():\n    print(-1)\n    exit(1)",
    );
    let source = "import sys\nprint('? 1')\nsys.stdin.readline()";
    assert_eq!(
        finding_of(&desk, "main.py", source.into(), "")["verdict"],
        "TLE"
    );
}

#[test]
fn a_broken_interactor_accuses_nobody() {
    needs!("python3");
    let desk = game();
    desk.write("main.py", PYTHON);
    let sound = desk.read("p/interactor.py");
    for (broken, words) in [
        ("exit(3)".to_owned(), "exited with status 3"),
        ("exit(1)".to_owned(), "whatever the program says"),
        (
            "print(9, flush=True)\nimport sys\nsys.stdin.readline()\n1 / 0".to_owned(),
            "whatever the program says",
        ),
        (
            sound.replaced("QUESTIONS + 1", "QUESTOINS + 1"),
            "NameError",
        ),
        (sound.replaced(", flush=True", ""), "seems not to flush"),
    ] {
        desk.write("p/interactor.py", broken);
        desk.run("replay p main.py --time-limit 1s")
            .exits(2)
            .says(words);
    }
    desk.write("p/interactor.py", sound.replaced("= 10", "= 2"));
    desk.write("p/correct.py", PYTHON);
    desk.run("replay p main.py")
        .exits(2)
        .says("the interactor is broken, or the reference is");
    std::fs::remove_file(desk.path("p/correct.py")).unwrap();
    desk.write("p/interactor.py", "");
    desk.run("replay p --cmd true")
        .exits(3)
        .says("accepts a program that says nothing");
}
