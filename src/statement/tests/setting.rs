//! Inputs to which a test adds one sentence, to see which rules it brings.

use super::{Statement, assert_all, bare, statement};

/// The lines of an input with loose bounds, and a sample that most rules fit.
pub struct Setting(pub &'static str, pub &'static str);

pub const ARRAY: Setting = Setting(
    r"The first line contains integers $n$ and $k$ ($0 \le n, k \le 99$). The second line contains $n$ integers $a_1, \ldots, a_n$ ($0 \le a_i \le 99$).",
    "4 3\n1 2 3 4",
);
pub const TESTS: Setting = Setting(
    r"The first line contains the number of test cases $t$ ($1 \le t \le 9$). The first line of each test case contains $n$ and $m$ ($1 \le n, m \le 9$). The second line contains $n$ integers $a_i$ ($1 \le a_i \le 9$).",
    "1\n2 3\n1 2",
);
pub const GRAPH: Setting = Setting(
    r"The first line contains $n$ and $m$ ($1 \le n, m \le 9$). Each of the next $m$ lines contains $u_i$ and $v_i$ ($1 \le u_i, v_i \le n$).",
    "3 2\n1 2\n2 3",
);
pub const TREE: Setting = Setting(
    r"The first line contains $n$ ($2 \le n \le 9$). Each of the $n-1$ next lines contains $u$ and $v$ ($1 \le u, v \le n$).",
    "3\n1 2\n2 3",
);
pub const WORD: Setting = Setting(
    r"The only line contains a string $s$ ($1 \le |s| \le 9$).",
    "abba",
);
pub const GRID: Setting = Setting(
    r"The first line contains $h$ and $w$ ($1 \le h, w \le 9$). Each of the next $h$ lines contains $w$ characters $c_{i,j}$. Each character is `.` or `S`.",
    "2 3\n.S.\n...",
);
pub const KOREAN: Setting = Setting(
    "첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 둘째 줄에 N개의 정수가 주어진다.",
    "3\n1 2 3",
);
pub const KOREAN_ROADS: Setting = Setting(
    "첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 다음 N개의 줄에 도로의 번호 A(1 ≤ A ≤ 9)와 도로의 길이 B가 주어진다.",
    "2\n1 5\n2 5",
);

impl Setting {
    pub fn with(&self, story: &str, sentence: &str) -> Statement {
        statement(story, &format!("{} {sentence}", self.0), self.1)
    }

    pub fn assert_adds(&self, cases: &[(&str, &str)]) {
        let before = bare(&self.with("", ""));
        assert_all(cases.iter().map(|(sentence, rules)| {
            let read = self.with("", sentence);
            let after = bare(&read);
            let added: Vec<_> = after
                .split("; ")
                .filter(|rule| !before.split("; ").any(|old| old == *rule))
                .collect();
            let is_right = added.join("; ") == *rules && read.is_read_whole();
            (!is_right)
                .then(|| format!("{sentence}\n  adds {added:?}, and leaves {:?}", read.unread))
        }));
    }

    pub fn assert_quotes(&self, sentences: &[&str]) {
        assert_all(sentences.iter().map(|sentence| {
            let read = self.with("", sentence);
            let words = sentence.split(['$', '`']).next().unwrap();
            let is_quoted = read.unread.iter().any(|unread| unread.contains(words));
            (!is_quoted).then(|| format!("{sentence}\n  was taken for {}", bare(&read)))
        }));
    }
}
