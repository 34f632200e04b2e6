"""Drives a built banrye on any system: `python tests/platforms.py BANRYE [unittest options]`.

A test whose toolchain is missing skips, and under CI=true fails.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

BANRYE = str(Path(sys.argv.pop(1)).absolute())
CHECKOUT = Path(__file__).absolute().parent.parent
SUBMISSIONS = CHECKOUT / "reference" / "submissions" / "2206"
IS_WINDOWS = sys.platform == "win32"
IS_PORTABLE_UNIX = sys.platform == "darwin" or os.environ.get("BANRYE_BACKEND") == "portable"
# MinGW can name only what the system's code page can spell.
CAN_SPELL_HANGUL = not IS_WINDOWS or "반례".encode("mbcs", "replace") != b"??"
FOLDER_PREFIX = "반례 #" if CAN_SPELL_HANGUL else "a desk #"
CACHE = tempfile.TemporaryDirectory()

NUMBER = ["--format", "n; 1 <= n <= 1000"]
ECHO = "print(int(input()))\n"
# Says that it runs, by a file that grows for as long as it lives.
HEARTBEAT = """import time
while True:
    with open({path!r}, "a") as file:
        file.write(".")
    time.sleep(0.02)
"""
# On Windows, joins a process's console and presses Ctrl-C there.
PRESS_CTRL_C = """import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
assert kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


class Desk(unittest.TestCase):
    """Each test works in an empty folder with an awkward name."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix=FOLDER_PREFIX)
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.scratch = self.folder / "tmp"
        self.scratch.mkdir()
        self.environment = {**os.environ, "BANRYE_CACHE": CACHE.name, "BANRYE_NO_FIX": "1"}

    def needs(self, tool: str) -> None:
        if not shutil.which(tool):
            self.assertNotEqual(os.environ.get("CI"), "true", f"{tool} is not installed")
            self.skipTest(f"{tool} is not installed")

    def write(self, name: str, text: str) -> str:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(text.encode())
        return name

    def copy(self, name: str) -> str:
        shutil.copy(SUBMISSIONS / name, self.folder)
        return name

    def start(self, *words: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [BANRYE, *words],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # A hidden console of its own, so that a Ctrl-C there reaches nothing else.
            creationflags=subprocess.CREATE_NO_WINDOW if IS_WINDOWS else 0,
        )

    def finish(self, process: subprocess.Popen[bytes], status: int) -> tuple[str, str]:
        with process:
            try:
                stdout, stderr = (stream.decode() for stream in process.communicate(timeout=300))
            finally:
                process.kill()
        self.assertEqual(process.returncode, status, stdout + stderr)
        return stdout, stderr

    def says(self, status: int, *words: str) -> str:
        """All that banrye prints, ignoring how lines were wrapped."""
        return " ".join(" ".join(self.finish(self.start(*words), status)).split())

    def stress(self, status: int, *words: str) -> dict:
        stdout, _ = self.finish(self.start("stress", *words, "--seed", "1", "--json"), status)
        return json.loads(stdout)

    def passes(self, runner: str, *words: str) -> None:
        report = self.stress(0, "2206", *words, "--cases", "12", "--max-side", "6")
        self.assertEqual((report["runner"], report["cases"]), (runner, 12))

    def finding(self, name: str, source: str, *options: str) -> dict:
        return self.stress(1, "2206", self.write(name, source), "--max-side", "1", *options)["findings"][0]

    def wait_until(self, is_done) -> None:
        deadline = time.monotonic() + 60
        while not is_done():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)


class MainJob(Desk):
    def test_a_fault_is_found_named_and_reproduced(self) -> None:
        name = self.write("내 풀이.py", (SUBMISSIONS / "one_visited.py").read_text())
        # As cmd does, and by which banrye knows it.
        self.environment["PROMPT"] = "$P$G"
        self.environment.pop("MSYSTEM", None)
        stdout, _ = self.finish(self.start("stress", "2206", name, "--seed", "1"), 1)
        self.assertIn("behaves like one-visited", stdout)
        words = stdout.split("reproduce  banrye ")[1].splitlines()[0]
        again = subprocess.run(
            f'"{BANRYE}" {words}', shell=True, cwd=self.folder, env=self.environment, capture_output=True
        )
        self.assertIn(b"fails WA", again.stdout, again.stderr)

    def test_line_ends_reach_neither_the_judge_nor_an_input(self) -> None:
        self.write("echo.py", ECHO)
        self.write("generator.py", "import sys\nprint(int(sys.argv[1]) % 9 + 1)\n")
        self.write("wrong.py", "input()\nprint(0)\nprint(0)\n")
        parts = ["--reference", "echo.py", "--generator", "generator.py", "--cases", "5"]
        finding = self.stress(1, "wrong.py", *parts)["findings"][0]
        self.assertEqual(finding["actual"], "0\n0")
        self.assertRegex((self.folder / finding["input"]).read_bytes(), rb"\A\d\n\Z")

    @unittest.skipUnless(IS_WINDOWS and CAN_SPELL_HANGUL, "it needs a Korean Windows")
    def test_output_in_the_systems_code_page_is_read(self) -> None:
        self.write("right.py", "print('반례')")
        self.write("main.py", "import os\nos.write(1, '반례'.encode('mbcs'))")
        self.stress(0, "main.py", "--reference", "right.py", "--format", "n; 1 <= n <= 1", "--cases", "1")

    def test_a_checker_gives_its_reason_through_its_fourth_argument(self) -> None:
        checker = (
            "import sys\nif open(sys.argv[2]).read() != open(sys.argv[3]).read():\n"
            "    with open(sys.argv[4], 'w') as file:\n        file.write('not the same')\n    sys.exit(1)\n"
        )
        parts = ["--reference", self.write("echo.py", ECHO), "--checker", self.write("checker.py", checker)]
        report = self.stress(1, self.write("zero.py", "print(0)"), *parts, *NUMBER)
        self.assertEqual(report["findings"][0]["checker"], "not the same")

    def test_an_interactive_problem_is_played(self) -> None:
        self.says(0, "init", "game", "--template", "interactive")
        self.stress(0, "game", str(Path("game", "correct.py")), "--cases", "2", "--time-limit", "20s")
        unflushed = self.write("unflushed.py", "import os\ninput()\nprint('? 1')\nos.read(0, 1)\n")
        report = self.stress(1, "game", unflushed, "--time-limit", "3s")
        self.assertEqual(report["findings"][0]["verdict"], "TLE")

    def test_a_command_takes_this_systems_paths(self) -> None:
        self.write("src/main.py", (SUBMISSIONS / "right.py").read_text())
        self.passes("cold", "--cmd", f'"{sys.executable}" {Path("src", "main.py")}')

    def test_a_seed_gives_the_same_inputs_everywhere(self) -> None:
        tree = "n; a[n]; 1 <= n <= 50; -1e9 <= a <= 1e9"
        digest = hashlib.sha256()
        for index, problem in enumerate(
            [["2206", "--max-side", "9"], ["13460", "--family", "random"], ["--format", tree]]
        ):
            self.says(0, "gen", *problem, "--seed", "7", "--count", "20", "--out", str(index))
            for path in sorted((self.folder / str(index)).iterdir()):
                digest.update(path.read_bytes())
        self.assertEqual(digest.hexdigest()[:16], "76a70bdc298b16dd")

    def test_findings_saved_on_linux_open(self) -> None:
        saved = str(CHECKOUT / "tests" / "fixtures" / "format-1" / "cc50a51" / "findings")
        said = self.says(1, "replay", "2206", "--solver", "one-visited", "--out", saved, "--max-side", "4")
        self.assertIn("c4297c24.in", said)
        self.assertNotIn("skipping", said)

    def test_the_other_commands_work(self) -> None:
        board = self.write("board.in", "3 3\r\n000\r\n000\r\n000\r\n")
        self.assertTrue(self.says(0, "solve", "2206", board).startswith("5"))
        self.says(0, "validate", "2206", board)
        self.says(1, "shrink", "2206", self.write("zero.py", "print(0)"), "--input", board)
        self.says(0, "decode", "2206", board)
        self.says(
            0, "corpus", "check", "--dir", str(CHECKOUT / "tests" / "fixtures" / "format-1" / "cc50a51" / "corpus")
        )
        self.assertIn("one-visited", self.says(0, "list", "2206"))
        self.assertIn("banrye", self.says(0, "completions", "powershell"))
        self.says(0, "init", "문제")
        self.says(0, "format", "문제")
        self.stress(0, "문제", str(Path("문제", "correct.py")), "--cases", "9")


class Verdicts(Desk):
    def test_a_crash_names_the_users_file(self) -> None:
        finding = self.finding("풀이.py", "[][0]")
        self.assertEqual(finding["verdict"], "RE")
        self.assertIn('File "풀이.py"', finding["stderr"])
        self.assertNotIn("\r", finding["stderr"])

    def test_a_loop_and_a_sleeper_time_out(self) -> None:
        for source in ["while True: pass", "import time; time.sleep(999)"]:
            self.assertEqual(self.finding("main.py", source, "--time-limit", "300ms")["verdict"], "TLE")

    def test_memory_is_measured(self) -> None:
        source = "cells = b'x' * (100 << 20)\nprint(1)"
        self.assertEqual(self.finding("main.py", source, "--memory-limit", "64", "--cold")["verdict"], "MLE")
        self.stress(0, "2206", "main.py", "--max-side", "1", "--cases", "1", "--memory-limit", "160", "--cold")

    def test_endless_output_is_cut_off(self) -> None:
        self.assertEqual(self.finding("main.py", "while True: print('x' * 9999)")["verdict"], "OLE")

    def test_much_on_stderr_is_no_failure(self) -> None:
        source = "import sys\nsys.stderr.write('x' * (4 << 20))\nprint(1)"
        self.stress(0, "2206", self.write("main.py", source), "--max-side", "1", "--cases", "1")


class Languages(Desk):
    def test_python_stays_warm(self) -> None:
        self.passes("shared", self.copy("right.py"))

    def test_a_python_that_cannot_share_falls_back(self) -> None:
        source = "import time\n" + (SUBMISSIONS / "right.py").read_text()
        self.passes("cold" if IS_WINDOWS else "fork", self.write("main.py", source))

    @unittest.skipUnless(IS_WINDOWS, "only Windows has the Store's stand-in")
    def test_a_python_that_only_advertises_the_store_is_passed_over(self) -> None:
        self.write("bin/python.bat", "@exit /b 9009\r\n")
        self.environment["PATH"] = str(self.folder / "bin")
        self.assertIn("is no working Python 3", self.says(2, "stress", "2206", self.copy("right.py")))
        self.write("bin/py.bat", f'@"{sys.executable}" %*\r\n')
        self.passes("shared", "right.py")

    def test_java_stays_warm(self) -> None:
        self.needs("javac")
        self.passes("shared", self.copy("right.java"))

    @unittest.skipIf(IS_WINDOWS, "the launcher is a shell script")
    def test_kotlin_may_be_behind_a_launcher(self) -> None:
        if not shutil.which("kotlinc"):
            self.skipTest("kotlinc is not installed")
        self.write("bin/kotlinc", f'#!/bin/sh\nexec "{shutil.which("kotlinc")}" "$@"\n')
        (self.folder / "bin" / "kotlinc").chmod(0o755)
        self.environment["PATH"] = f"{self.folder / 'bin'}:{os.environ['PATH']}"
        self.passes("shared", self.copy("right.kt"))

    def test_node_stays_warm_and_reads_as_on_a_judge(self) -> None:
        self.needs("node")
        choice = 'process.platform === "linux" ? "/dev/stdin" : "input.txt"'
        source = (SUBMISSIONS / "right.js").read_text().replace('"/dev/stdin"', choice)
        self.assertIn(choice, source)
        reads_twice = 'require("fs").readFileSync("./dev/stdin");\n' + source
        self.passes("shared", self.write("main.js", reads_twice))

    def test_a_stack_smaller_than_a_judges_accuses_nobody(self) -> None:
        self.needs("node")
        name = self.write("main.js", "const down = (n) => (n ? 0 + down(n - 1) : 1);\nconsole.log(down(300000));")
        said = self.says(2 if IS_WINDOWS else 0, "stress", "2206", name, "--max-side", "1", "--cases", "1")
        self.assertEqual("less stack than a judge" in said, IS_WINDOWS)

    def test_cpp_gets_a_judges_header_and_stack(self) -> None:
        self.needs("g++")
        source = """#include <bits/stdc++.h>
#include "depth.h"
int down(int depth) { volatile char frame[1024]; frame[0] = 1; return depth ? down(depth - 1) * frame[0] : 1; }
int main() { std::cout << down(DEPTH) << std::endl; }
"""
        self.write("depth.h", "#define DEPTH 100000\n")
        words = ["2206", self.write("main.cpp", source), "--max-side", "1", "--cases", "1", "--no-sanitize"]
        self.stress(0, *words)
        self.write("depth.h", "#error a changed header is noticed\n")
        self.assertIn("a changed header is noticed", self.says(2, "stress", *words))

    @unittest.skipUnless(IS_PORTABLE_UNIX, "only a Mac has these compilers")
    def test_a_numbered_compiler_is_preferred_and_clang_gets_gccs_header(self) -> None:
        self.needs("clang++")
        self.write("bin/g++-24", '#!/bin/sh\nexec clang++ -stdlib=libc++ "$@"\n')
        (self.folder / "bin" / "g++-24").chmod(0o755)
        self.environment["PATH"] = f"{self.folder / 'bin'}:{os.environ['PATH']}"
        name = self.write("main.cpp", "#include <bits/stdc++.h>\nint main() { std::cout << (_LIBCPP_VERSION > 0); }")
        self.stress(0, "2206", name, "--max-side", "1", "--cases", "1", "--no-sanitize")

    def test_a_native_crash_is_named(self) -> None:
        self.needs("gcc")
        finding = self.finding("main.c", "int main(void) { *(volatile int *)8 = 1; }", "--no-sanitize")
        self.assertIn("access violation (0xC0000005)" if IS_WINDOWS else "SIGSEGV", finding["ending"])

    def test_what_windows_lacks_is_warned_of(self) -> None:
        name = self.write("main.py", "if 0: import resource\nprint(1)")
        said = self.says(0, "stress", "2206", name, "--max-side", "1", "--cases", "1")
        self.assertEqual("which Windows lacks" in said, IS_WINDOWS)

    def test_a_32_bit_long_is_warned_of(self) -> None:
        self.needs("gcc")
        name = self.write("main.c", '#include <stdio.h>\nint main(void) { long one = 1; printf("%ld", one); }')
        said = self.says(0, "stress", "2206", name, "--max-side", "1", "--cases", "1", "--no-sanitize")
        self.assertEqual("32 bits on Windows" in said, IS_WINDOWS)


class Stopping(Desk):
    def start_beating(self) -> subprocess.Popen[bytes]:
        """Starts banrye on a program whose child is the one that beats."""
        self.beats = self.folder / "beats"
        child = HEARTBEAT.format(path=str(self.beats))
        self.write("main.py", f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {child!r}])\n")
        self.environment.update(dict.fromkeys(["TMPDIR", "TMP", "TEMP"], str(self.scratch)))
        process = self.start("stress", "2206", "main.py", "--time-limit", "900s", "--jobs", "1", "--cold")
        self.addCleanup(process.kill)
        self.wait_until(self.beats.exists)
        return process

    def has_stopped_beating(self) -> bool:
        before = self.beats.stat().st_size
        time.sleep(0.5)
        return self.beats.stat().st_size == before

    def test_a_killed_banrye_leaves_no_process(self) -> None:
        with self.start_beating() as process:
            process.kill()
        self.wait_until(self.has_stopped_beating)

    def test_ctrl_c_gives_a_summary_and_leaves_nothing(self) -> None:
        process = self.start_beating()
        if IS_WINDOWS:
            subprocess.run([sys.executable, "-c", PRESS_CTRL_C, str(process.pid)], check=True)
        else:
            process.send_signal(signal.SIGINT)
        self.assertIn("Interrupted: 0 findings", "".join(self.finish(process, 130)))
        self.assertTrue(self.has_stopped_beating())
        self.assertEqual(list(self.scratch.iterdir()), [])


if __name__ == "__main__":
    with CACHE:
        unittest.main()
