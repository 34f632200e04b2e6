//! `corpus check` and `corpus regen`. CI also runs a whole regeneration.

use crate::support::{Desk, Run, wait_until};
use rustix::process::{Pid, Signal, kill_process};

/// The corpus of 2206, without the large boards, which are recipes in its manifest.
fn with_corpus() -> Desk {
    let desk = Desk::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/2206"))
        .unwrap()
        .flatten()
    {
        desk.write(
            &format!("corpus/2206/{}", entry.file_name().display()),
            std::fs::read(entry.path()).unwrap(),
        );
    }
    let path = "corpus/2206/manifest.json";
    let mut manifest: serde_json::Value = serde_json::from_str(&desk.read(path)).unwrap();
    let boards = manifest["boards"].as_array_mut().unwrap();
    boards.retain(|board| board["recipe"].is_null());
    desk.write(path, manifest.to_string());
    desk
}

#[test]
fn check_names_each_damaged_file() {
    let desk = with_corpus();
    desk.write("corpus/2206/mine.in", "1 2\n00\n");
    desk.write("corpus/2206/mine.out", "2\n");
    desk.run("corpus check").exits(0).says("all in order");
    desk.write("corpus/2206/mine.out", "3\n");
    desk.write("corpus/2206/fault-stack-order.in", "junk");
    desk.write("corpus/2206/fault-square-bounds.in", "2 1\n0\n0\n");
    std::fs::remove_file(desk.path("corpus/2206/fault-one-visited.in")).unwrap();
    let run = desk
        .run("corpus check")
        .exits(1)
        .says("mine.out: it says \"3\"")
        .says("fault-stack-order.in: line 1");
    run.says("fault-square-bounds.in: it is not the board")
        .says("fault-one-visited.in");
    desk.run("corpus check --dir nowhere").exits(2);
}

#[test]
fn a_newer_manifest_is_refused_and_left_alone() {
    let desk = Desk::with("corpus/2206/manifest.json", "{\"format\": 99}");
    desk.run("corpus check")
        .exits(1)
        .says("manifest.json: it has format 99");
    desk.run("corpus regen").exits(2).says("format 99");
    assert_eq!(desk.names_in("corpus/2206"), ["manifest.json"]);
}

#[test]
fn an_interrupted_regeneration_changes_nothing() {
    let desk = with_corpus();
    desk.write("corpus/2206/fault-one-visited.out", "0\n");
    let child = desk.command("corpus regen -j 3").spawn().unwrap();
    let threads = || {
        std::fs::read_dir(format!("/proc/{}/task", child.id()))
            .unwrap()
            .count()
    };
    wait_until("its workers have started", || threads() > 3);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    Run::from(child.wait_with_output().unwrap()).exits(130);
    assert_eq!(
        (
            desk.names_in("corpus"),
            desk.read("corpus/2206/fault-one-visited.out")
        ),
        (vec!["2206".into()], "0\n".into())
    );
}
