//! A problem folder's own regression corpus.

use crate::support::{Desk, Fixture};
use serde_json::Value;

/// The largest number, but for one rare branch.
const CORRECT: &str = "#include <stdio.h>\nint main() { int n, x, best = 0; scanf(\"%d\", &n);\n\
    while (n--) { scanf(\"%d\", &x); if (x > best) best = x; }\n\
    if (best == 77) puts(\"lucky\"); else printf(\"%d\\n\", best); }";

fn folder() -> Desk {
    Desk::of(&[
        ("p/correct.c", CORRECT),
        ("p/format.txt", "n; a[n]; 1 <= n <= 5000; 1 <= a <= 1000"),
    ])
}

fn files(desk: &Desk, dir: &str) -> Vec<(String, String)> {
    let names = desk.names_in(dir).into_iter();
    names
        .map(|name| (desk.read(&format!("{dir}/{name}")), name))
        .collect()
}

/// The inputs whose reasons include `why`.
fn inputs_for(desk: &Desk, why: &str) -> Vec<String> {
    let manifest: Value = serde_json::from_str(&desk.read("p/corpus/manifest.json")).unwrap();
    assert_eq!(manifest["format"], 1);
    let boards = manifest["boards"].as_array().unwrap().iter();
    boards
        .filter(|board| board["why"].to_string().contains(why))
        .map(|board| desk.read(&format!("p/corpus/{}.in", board["name"].as_str().unwrap())))
        .collect()
}

#[test]
fn it_kills_covers_and_is_the_same_at_any_number_of_jobs() {
    needs!("gcc");
    let desk = folder();
    desk.write("p/metadata.yaml", "timeLimitMs: 40");
    desk.write("p/correct_too.c", CORRECT.replaced("x > best", "x >= best"));
    desk.write(
        "p/rejected_last.c",
        CORRECT.replaced("while (n--)", "if (n == 3) n--; while (n--)"),
    );
    desk.write(
        "p/rejected_slow.c",
        CORRECT.replaced("while (n--)", "while (n > 1000) {} while (n--)"),
    );
    desk.run("corpus regen p -j 1").exits(0);
    desk.run("corpus regen p -j 3 --dir elsewhere/deep")
        .exits(0);
    assert_eq!(files(&desk, "p/corpus"), files(&desk, "elsewhere/deep"));
    assert_eq!(inputs_for(&desk, "kills rejected_last.c"), ["3\n1 1 2\n"]);
    assert!(inputs_for(&desk, "kills rejected_slow.c")[0].starts_with("5000\n"));
    assert_eq!(inputs_for(&desk, "the shortest input"), ["1\n1\n"]);
    assert!(inputs_for(&desk, "").len() <= 40);
    assert!(
        files(&desk, "p/corpus")
            .iter()
            .any(|(text, _)| text == "lucky\n")
    );

    desk.run("corpus check p")
        .exits(0)
        .says("all in order")
        .says("(100%)");
    desk.run("replay p p/correct_too.c --no-sanitize")
        .exits(0)
        .says("0 fail");
    desk.run("replay p p/rejected_last.c")
        .exits(1)
        .says("kills-01");
    desk.run("replay p p/rejected_slow.c --from elsewhere/deep --no-sanitize")
        .exits(1)
        .says("TLE");
}

#[test]
fn a_persons_files_are_kept_and_checked() {
    needs!("gcc");
    let desk = Desk::of(&[("p/correct.c", CORRECT), ("p/a.in", "2\n4 9\n")]);
    desk.run("corpus check p")
        .exits(2)
        .says("there is no corpus");
    desk.write("p/corpus/mine.in", "1\n5\n");
    desk.write("p/corpus/mine.out", "6\n");
    desk.run("corpus regen p --no-mutants")
        .exits(0)
        .says("kept");
    desk.run("corpus regen p --no-mutants")
        .exits(0)
        .says("0 files changed");
    assert_eq!(desk.read("p/corpus/mine.out"), "6\n");
    desk.write("p/corpus/largest-01.in", "1\n0\n");
    desk.run("corpus check p")
        .exits(1)
        .says("mine.out: it says \"6\", but correct.c gives \"5\"")
        .says("largest-01.in: it is not the input");
    desk.run("corpus regen p --dir .")
        .exits(2)
        .says("a folder of its own");
    desk.write("q/correct.c", CORRECT);
    desk.run("corpus regen q --dir p/corpus")
        .exits(2)
        .says("the corpus of problem p");
}

#[test]
fn references_that_differ_leave_no_corpus() {
    needs!("gcc");
    let desk = folder();
    desk.write(
        "p/correct_too.c",
        CORRECT.replaced("best == 77", "best == 77 || best == 1"),
    );
    desk.run("corpus regen p")
        .exits(2)
        .says("references disagree");
    assert!(!desk.path("p/corpus").exists());
}
