use super::*;
use crate::model::{Site, files, text};
use md5::Digest;
use serde_json::json;
use std::io::Write;
use std::time::Duration;

fn kept_for(source: &Path) -> Kept {
    read(&file_for(source).unwrap()).unwrap().unwrap()
}

fn inputs(kept: &Kept) -> Vec<String> {
    let input = |sample: &Sample| sample.input.text().unwrap().to_string();
    kept.samples.iter().map(input).collect()
}

fn workspace() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let real = dunce::canonicalize(folder.path()).unwrap();
    (folder, real)
}

#[test]
fn of_two_cph_files_the_one_with_the_paths_digest_is_read() {
    let (_guard, folder) = workspace();
    let source = folder.join("a.py");
    let live = text::hex(&md5::Md5::digest(source.as_os_str().as_encoded_bytes()));
    files::create(&folder.join("chk.py"), b"").unwrap();
    for (digest, input) in [(live.as_str(), "live"), ("00", "stale"), ("ff", "stale")] {
        let problem = json!({
            "url": "https://codeforces.com/contest/1/problem/A", "timeLimit": 1500, "memoryLimit": 64,
            "srcPath": "C:\\old\\a.py", "customCheckerPath": "C:\\old\\chk.py", "interactive": true,
            "tests": [{"input": input, "output": "1"}, {"input": "", "output": ""}],
        });
        let file = folder.join(format!(".cph/.a.py_{digest}.prob"));
        files::create(&file, problem.to_string().as_bytes()).unwrap();
    }
    let kept = kept_for(&source);
    assert_eq!(inputs(&kept), ["live"]);
    let limits = JudgeLimits {
        time: Some(Duration::from_millis(1500)),
        memory_mb: Some(64),
        site: Some(Site::Codeforces),
    };
    assert_eq!(kept.limits, limits);
    assert!(kept.is_interactive && kept.cph_checker.unwrap().is_file());
}

#[test]
fn cphs_own_defaults_are_no_limits() {
    let (_guard, folder) = workspace();
    let problem = json!({"local": true, "timeLimit": 3000, "memoryLimit": 1024, "tests": []});
    files::create(
        &folder.join(".cph/.a.py_0.prob"),
        problem.to_string().as_bytes(),
    )
    .unwrap();
    assert_eq!(
        kept_for(&folder.join("a.py")).limits,
        JudgeLimits::default()
    );
}

#[test]
fn cph_ngs_file_is_found_from_a_folder_below_in_either_version() {
    let old = json!({
        "timeLimit": 1000, "src": {"path": "/old/a.cpp"}, "bfCompare": {"bruteForce": {"path": "/old/b.py"}},
        "tcs": {"x": {"stdin": {"useFile": false, "data": "5"}, "answer": {"useFile": false, "data": "6"}}},
    });
    let new = json!({
        "overrides": {"timeLimitMs": 1000, "memoryLimitMb": null}, "src": {"path": "/old/a.cpp"},
        "checker": null, "stressTest": {"generator": null, "bruteForce": {"path": "/old/b.py"}},
        "testcases": {
            "x": {"stdin": {"path": "/old/big.txt"}, "answer": {"data": "6"}},
            "y": {"stdin": {"data": "0"}, "answer": {"data": "0"}, "isDisabled": true},
        },
    });
    for problem in [old, new] {
        let (_guard, folder) = workspace();
        files::create(&folder.join("round/b.py"), b"").unwrap();
        files::create(&folder.join("round/big.txt"), b"5").unwrap();
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        packer.write_all(problem.to_string().as_bytes()).unwrap();
        files::create(
            &folder.join(".cph-ng/round/a.cpp.bin"),
            &packer.finish().unwrap(),
        )
        .unwrap();
        let kept = kept_for(&folder.join("round/a.cpp"));
        assert_eq!(inputs(&kept), ["5"]);
        assert_eq!(kept.limits.time, Some(Duration::from_secs(1)));
        assert_eq!(kept.brute_force, Some(folder.join("round/b.py")));
    }
}

#[test]
fn cargo_competes_suite_gives_cases_a_limit_and_a_tolerance() {
    let (_guard, folder) = workspace();
    let suite = "type: Batch\ntimelimit: 2s 500ms\nmatch:\n  Float:\n    relative_error: 1e-8\n    absolute_error: ~\n\
                 cases:\n  - name: one\n    in: |\n      1 2\n    out: |\n      0.5\nextend: []\n";
    files::create(&folder.join("testcases/a.yml"), suite.as_bytes()).unwrap();
    files::create(&folder.join("src/bin/a.rs"), b"").unwrap();
    files::create(
        &folder.join("Cargo.toml"),
        b"a = { problem = \"https://atcoder.jp/x\" }",
    )
    .unwrap();
    let kept = kept_for(&folder.join("src/bin/a.rs"));
    assert_eq!(
        (inputs(&kept), kept.tolerance),
        (vec!["1 2\n".to_owned()], Some(1e-8))
    );
    assert_eq!(kept.limits.time, Some(Duration::from_millis(2500)));
    assert_eq!(kept.limits.site, Some(Site::AtCoder));
}
