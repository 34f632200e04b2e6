//! The state of the user's machine accuses nobody.

use crate::folders::sum_folder;
use crate::programs::SHORT_ARRAYS;
use crate::support::{Desk, briefly, c_program, submission};

#[test]
fn a_capped_stack_is_named_and_a_real_crash_is_still_found() {
    needs!("gcc");
    let desk = Desk::with(
        "deep.c",
        c_program("volatile char deep[60 << 20]; deep[0] = 1;"),
    );
    desk.write("null.c", c_program("*(volatile int *)8 = 1;"));
    desk.run_in_shell("ulimit -s 8192", &briefly("deep.c"))
        .exits(2)
        .says("`ulimit -s` caps the stack at 8 MB");
    desk.run_in_shell("ulimit -s 8192", &briefly("null.c"))
        .exits(1)
        .says("SIGSEGV");
}

#[test]
fn few_open_files_are_enough() {
    needs!("gcc");
    let desk = sum_folder();
    desk.write("p/generator.c", SHORT_ARRAYS);
    for options in ["", "--jobs 16"] {
        desk.run_in_shell(
            "ulimit -n 128",
            &format!("stress p p/correct.c --no-sanitize --cases 20 {options}"),
        )
        .exits(0);
    }
}

#[test]
fn a_home_that_cannot_be_written_is_no_compile_error() {
    needs!("go");
    let desk = Desk::with("main.go", submission("2206/right.go"));
    let setup = "export HOME=/proc/nowhere; unset BANRYE_CACHE XDG_CACHE_HOME GOCACHE";
    desk.run_in_shell(setup, &briefly("main.go --cases 1"))
        .exits(0);
    assert_eq!(desk.names_in("tmp"), [""; 0]);
}

#[test]
fn the_cache_never_confuses_standards() {
    needs!("g++");
    let desk = Desk::with(
        "main.cpp",
        "#include <cstdio>\nint main() { std::printf(\"%ld\", __cplusplus); }",
    );
    for (options, year) in [("--lang cpp14", "201402"), ("", "201703")] {
        let run = desk.run(&format!(
            "stress 2206 main.cpp --max-side 1 --family tiny --no-sanitize {options}"
        ));
        run.exits(1)
            .says(&format!("actual {year}"))
            .omits("compiles only with");
    }
}

#[test]
fn the_cache_keeps_to_its_limit_and_leaves_other_files_alone() {
    needs!("gcc");
    let desk = Desk::with("cache/notes/mine.txt", "mine");
    for version in 0..5 {
        desk.write("main.c", c_program(&format!("/* {version} */")));
        desk.run_in_shell(
            "export BANRYE_CACHE=cache BANRYE_CACHE_MB=3",
            &briefly("main.c --cases 1"),
        )
        .exits(0);
    }
    let programs = desk
        .names_in("cache")
        .into_iter()
        .filter(|entry| desk.path(&format!("cache/{entry}/program")).exists());
    assert!((1..=4).contains(&programs.count()));
    assert_eq!(desk.read("cache/notes/mine.txt"), "mine");
}

#[test]
fn a_container_that_forbids_newer_system_calls_is_no_obstacle() {
    needs!("gcc");
    // As old container profiles do, answers pidfd_open with EPERM.
    let jail = "#include <errno.h>\n#include <linux/filter.h>\n#include <linux/seccomp.h>\n#include <sys/prctl.h>\n\
        #include <sys/syscall.h>\n#include <unistd.h>\nint main(int count, char **words) {\n\
        struct sock_filter rules[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_pidfd_open, 0, 1),\n\
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EPERM), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};\n\
        struct sock_fprog program = {4, rules};\n\
        if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program)) return 9;\n\
        return execv(words[1], words + 1); }";
    let desk = Desk::of(&[("jail.c", jail), ("main.c", &c_program(""))]);
    assert!(
        desk.command_for("gcc")
            .args(["jail.c", "-o", "jail"])
            .status()
            .unwrap()
            .success()
    );
    let mut command = desk.command_for(desk.path("jail").to_str().unwrap());
    command.arg(crate::support::BANRYE);
    command.args(briefly("main.c --cases 9").split(' '));
    crate::support::Run::from(command.output().unwrap()).exits(0);
}
