//! Board files as people save or paste them.

use crate::support::{Desk, Fixture};

const CLEAN: &str = "6 4\n####\n#B.#\n#.##\n#.R#\n#O##\n####\n";

fn variants() -> Vec<(&'static str, Vec<u8>)> {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (header, rows) = CLEAN.split_at(4);
    let spaced: String = rows
        .lines()
        .map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(" ") + "\n")
        .collect();
    vec![
        ("CRLF", CLEAN.replaced('\n', "\r\n").into()),
        ("byte order mark", format!("\u{feff}{CLEAN}").into()),
        ("UTF-16", utf16(&format!("\u{feff}{CLEAN}"))),
        ("UTF-16", utf16(CLEAN)),
        (
            "CP949",
            encoding_rs::EUC_KR
                .encode(&format!("예제 입력 1\n{CLEAN}"))
                .0
                .into(),
        ),
        ("final newline", CLEAN.trim_end().into()),
        (
            "blank lines",
            format!("\n{}", CLEAN.replaced('\n', "\n\n")).into(),
        ),
        (
            "indentation",
            CLEAN
                .lines()
                .map(|line| format!("\t  {line}\n"))
                .collect::<String>()
                .into(),
        ),
        ("trailing spaces", CLEAN.replaced('\n', " \u{a0}\n").into()),
        ("header", CLEAN.replaced_once(' ', "\u{a0}").into()),
        ("between cells", format!("{header}{spaced}").into()),
        ("lower-case", CLEAN.to_lowercase().into()),
        ("title", format!("Sample Input 2\n{CLEAN}").into()),
    ]
}

#[test]
fn untidy_boards_give_the_same_answer_and_strict_refuses_them() {
    for (change, bytes) in variants() {
        let desk = Desk::with("board.txt", bytes);
        assert_eq!(
            desk.run("solve 13460 board.txt").exits(0).stdout,
            "4\n",
            "{change}"
        );
        desk.run("validate 13460 board.txt").exits(0).says(change);
        desk.run("validate 13460 board.txt --strict")
            .exits(1)
            .says(change);
    }
    assert_eq!(
        Desk::with("a", CLEAN)
            .run("validate 13460 a --strict")
            .exits(0)
            .stdout,
        "valid: 6x4\n"
    );
}

#[test]
fn submissions_get_canonical_text() {
    let desk = Desk::with("clean", CLEAN);
    desk.write("check.sh", "cmp -s - \"$1\" && echo 4");
    for (index, (_, bytes)) in variants().into_iter().enumerate() {
        desk.write(&format!("boards/{index}.in"), bytes);
    }
    desk.run("replay 13460 --cmd 'sh check.sh clean' --from boards")
        .exits(0)
        .says("Passed: 13 boards");
}

#[test]
fn ambiguous_boards_are_refused_with_the_cause() {
    let cases = [
        (
            CLEAN.replaced('O', "0"),
            "line 6, column 2: found the digit 0",
        ),
        (CLEAN.replaced("6 4", "4 6"), "swapped"),
        (CLEAN.repeat(2), "second board"),
    ];
    for (text, cause) in cases {
        let desk = Desk::with("board.txt", text);
        desk.run("validate 13460 board.txt")
            .exits(1)
            .says("board.txt")
            .says(cause);
        desk.run("solve 13460 board.txt").exits(2).says(cause);
    }
}

#[test]
fn absurd_inputs_are_refused() {
    let desk = Desk::with("header", "4000000000 4000000000\n0\n");
    desk.run("validate 2206 header")
        .exits(1)
        .says("from 1 to 1000");
    std::fs::File::create(desk.path("huge"))
        .unwrap()
        .set_len(1 << 36)
        .unwrap();
    desk.run("solve 2206 huge").exits(2).says("16 MB");
    desk.run("solve 2206 /dev/zero").exits(2).says("16 MB");
    desk.run("validate 2206 missing")
        .exits(2)
        .says("cannot read missing");
}
