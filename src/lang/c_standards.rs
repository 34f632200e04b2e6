//! The standards of C and C++: their flags, and which each judge offers.

use crate::model::Site;

pub struct Standards {
    /// The number in each one's name, and its flag, the newest first. The newer ones are spelt
    /// as the first compilers that had them did, which later ones still accept.
    flags: &'static [(u32, &'static str)],
    /// How many of the first are so new that a compiler in use may lack them.
    recent: usize,
    /// The judge's default, then those to retry with when it rejects a program.
    offered: fn(Option<Site>) -> &'static [u32],
}

pub const C: Standards = Standards {
    flags: &[
        (23, "-std=gnu2x"),
        (17, "-std=gnu17"),
        (11, "-std=gnu11"),
        (99, "-std=gnu99"),
        (90, "-std=gnu90"),
        (89, "-std=gnu89"),
    ],
    recent: 2,
    offered: |site| match site {
        Some(Site::AtCoder) => &[23],
        Some(Site::Kattis) => &[17],
        Some(Site::Boj | Site::Codeforces) | None => &[11],
    },
};

pub const CPP: Standards = Standards {
    flags: &[
        (26, "-std=gnu++2c"),
        (23, "-std=gnu++2b"),
        (20, "-std=gnu++20"),
        // Its name in GCC 8 and 9.
        (20, "-std=gnu++2a"),
        (17, "-std=gnu++17"),
        (14, "-std=gnu++14"),
        (11, "-std=gnu++11"),
        (3, "-std=gnu++03"),
        (98, "-std=gnu++98"),
    ],
    recent: 4,
    offered: |site| match site {
        Some(Site::AtCoder | Site::Kattis) => &[23, 17],
        Some(Site::Codeforces) => &[20, 23, 17],
        Some(Site::Boj) | None => &[17, 20, 23, 14],
    },
};

impl Standards {
    pub fn flag(&self, number: u32) -> Option<&'static str> {
        let (_, flag) = self.flags.iter().find(|(own, _)| *own == number)?;
        Some(flag)
    }

    pub fn offered_by(&self, site: Option<Site>) -> Vec<&'static str> {
        let numbers = (self.offered)(site).iter();
        numbers.filter_map(|&number| self.flag(number)).collect()
    }

    /// `wanted`, or the newest standard before it that the compiler knows.
    pub fn nearest_known<'a>(&self, wanted: &'a str, is_known: impl Fn(&str) -> bool) -> &'a str {
        let flags = self.flags.iter().map(|&(_, flag)| flag).enumerate();
        let mut older = flags.skip_while(|&(_, flag)| flag != wanted);
        let known = older.find(|&(place, flag)| place >= self.recent || is_known(flag));
        known.map_or(wanted, |(_, flag)| flag)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_compiler_gets_the_newest_standard_that_it_knows() {
        let gcc_10 = |flag: &str| !["-std=gnu++2b", "-std=gnu++2c"].contains(&flag);
        assert_eq!(CPP.nearest_known("-std=gnu++2b", gcc_10), "-std=gnu++20");
        assert_eq!(CPP.nearest_known("-std=gnu++2b", |_| true), "-std=gnu++2b");
        assert_eq!(CPP.nearest_known("-std=gnu++2c", |_| false), "-std=gnu++17");
        assert_eq!(CPP.nearest_known("-std=gnu++14", |_| false), "-std=gnu++14");
    }
}
