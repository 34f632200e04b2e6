//! The online judges whose ways banrye knows.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[value(rename_all = "lowercase")]
pub enum Site {
    AtCoder,
    Boj,
    Codeforces,
    Kattis,
}

impl Site {
    const HOSTS: [(&str, Self); 6] = [
        ("atcoder.jp", Self::AtCoder),
        ("acmicpc.net", Self::Boj),
        ("boj.kr", Self::Boj),
        ("codeforces.com", Self::Codeforces),
        ("codeforces.ru", Self::Codeforces),
        ("kattis.com", Self::Kattis),
    ];

    pub fn of_url(url: &str) -> Option<Self> {
        let address = url.split_once("://").map_or(url, |(_, address)| address);
        let host = format!(".{}", address.split('/').next()?.to_lowercase());
        let is_its_host = |(known, _): &(&str, Self)| host.ends_with(&format!(".{known}"));
        Some(Self::HOSTS.into_iter().find(is_its_host)?.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_host_of_a_url_tells_its_judge() {
        let cases = [
            ("https://atcoder.jp/contests/abc100", Some(Site::AtCoder)),
            (
                "https://m1.codeforces.com/contest/4",
                Some(Site::Codeforces),
            ),
            ("www.acmicpc.net/problem/1000", Some(Site::Boj)),
            ("https://vjudge.net/problem/atcoder.jp", None),
            ("https://notkattis.com/", None),
            ("", None),
        ];
        for (url, site) in cases {
            assert_eq!(Site::of_url(url), site, "{url}");
        }
    }
}
