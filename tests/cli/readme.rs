//! The READMEs show real output.

use crate::support::{Desk, submission};

/// Without the last line, whose time and count of boards in flight vary.
fn steady(text: &str) -> &str {
    text.rsplit_once("Failed: 1 finding after").unwrap().0
}

#[test]
fn the_example_is_what_banrye_prints() {
    needs!("python3");
    for readme in [
        include_str!("../../README.md"),
        include_str!("../../README.ko.md"),
    ] {
        let (_, example) = readme.split_once("```console\n$ banrye ").unwrap();
        let (words, shown) = example
            .split_once("```")
            .unwrap()
            .0
            .split_once('\n')
            .unwrap();
        let run = Desk::with("main.py", submission("2206/one_visited.py"))
            .run(words)
            .exits(1);
        assert_eq!(steady(&run.stdout), steady(shown));
    }
}
