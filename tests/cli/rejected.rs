//! `stress FOLDER` with no subject, and the folders that `init` writes.

use crate::support::Desk;
use serde_json::{Value, json};

fn folder(template: &str) -> Desk {
    let desk = Desk::new();
    desk.run(&format!("init p --template {template}")).exits(0);
    desk
}

fn verdicts(report: &Value) -> Value {
    let rows = report["programs"].as_array().unwrap().iter();
    rows.map(|row| json!([row["name"], row["verdict"], row["as_expected"]]))
        .collect()
}

#[test]
fn each_template_passes_its_reference_and_kills_its_rejected_program() {
    needs!("python3");
    for (template, killer) in [
        ("format", "1\n-1\n"),
        ("checker", "2\n0 0\n"),
        ("interactive", "2 2\n"),
    ] {
        let desk = folder(template);
        let report = desk
            .run("stress p --cases 10 --seed 1 --json")
            .exits(0)
            .json();
        assert_eq!(
            verdicts(&report),
            json!([["correct.py", "AC", true], ["rejected.py", "WA", true]])
        );
        assert_eq!(report["findings"], json!([]));
        assert_eq!(desk.input_of(&report["programs"][1]), killer, "{template}");
    }
}

#[test]
fn the_table_goes_on_past_each_program_that_is_not_killed() {
    needs!("python3");
    let desk = folder("format");
    desk.write("p/rejected_a.py", desk.read("p/correct.py"));
    desk.write("p/rejected_b.py", "print(");
    desk.write("p/rejected_c.py", "import no_such_module");
    desk.write("p/rejected_d_tle.py", desk.read("p/rejected.py"));
    // It is wrong on the first case, and crashes only on a later one.
    desk.write("p/rejected_e_re.py", "print(7 // (int(input()) - 2))");
    let report = desk
        .run("stress p --cases 40 --seed 1 --json")
        .exits(2)
        .json();
    assert_eq!(
        verdicts(&report),
        json!([
            ["correct.py", "AC", true],
            ["rejected.py", "WA", true],
            ["rejected_a.py", "AC", false],
            ["rejected_b.py", null, false],
            ["rejected_c.py", null, false],
            ["rejected_d_tle.py", "WA", false],
            ["rejected_e_re.py", "RE", true],
        ])
    );
    assert!(
        report["error"]
            .as_str()
            .unwrap()
            .contains("rejected_a.py must fail")
    );
    for listed in ["", "_a", "_b", "_e_re"] {
        std::fs::remove_file(desk.path(&format!("p/rejected{listed}.py"))).unwrap();
    }
    desk.run("stress p --cases 40 --seed 1")
        .exits(2)
        .says("rejected_c.py is not counted as killed")
        .says("rejected_d_tle.py must get TLE")
        .omits("Passed");
}

#[test]
fn a_reference_that_crashes_is_not_listed_as_right() {
    needs!("python3");
    let desk = folder("format");
    desk.write("p/correct_too.py", "print(4 // 0)");
    desk.run("stress p --cases 30")
        .exits(2)
        .says("correct_too.py is broken");
}
