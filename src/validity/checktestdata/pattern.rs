//! POSIX's extended regular expressions, of which the longest match counts.

use crate::model::lock;
use regex_automata::nfa::thompson::{self, pikevm};
use regex_automata::util::pool::Pool;
use regex_automata::util::syntax;
use regex_automata::{Anchored, Input, MatchKind};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

/// Room for a word of a few million letters.
const MAX_BYTES: usize = 1 << 29;

struct Pattern {
    matcher: pikevm::PikeVM,
    caches: Pool<pikevm::Cache, Box<dyn Fn() -> pikevm::Cache + Send + Sync>>,
}

/// Those that have been compiled, by their text.
#[derive(Default)]
pub struct Patterns(Mutex<HashMap<Vec<u8>, Arc<Pattern>>>);

impl Patterns {
    /// How much of the start of `text` matches.
    pub fn longest_match(&self, source: &[u8], text: &[u8]) -> Result<Option<usize>, String> {
        let pattern = self.compiled(source)?;
        let input = Input::new(text).anchored(Anchored::Yes);
        let found = pattern.matcher.find(&mut pattern.caches.get(), input);
        Ok(found.map(|found| found.end()))
    }

    fn compiled(&self, source: &[u8]) -> Result<Arc<Pattern>, String> {
        let mut known = lock(&self.0);
        if let Some(pattern) = known.get(source) {
            return Ok(Arc::clone(pattern));
        }
        let on_bytes = syntax::Config::new().unicode(false).utf8(false);
        let automaton = thompson::Config::new()
            .utf8(false)
            .which_captures(thompson::WhichCaptures::Implicit)
            .nfa_size_limit(Some(MAX_BYTES));
        let matcher = pikevm::PikeVM::builder()
            .configure(pikevm::Config::new().match_kind(MatchKind::All))
            .syntax(on_bytes.dot_matches_new_line(true))
            .thompson(automaton)
            .build(&translated(source))
            .map_err(|_| format!("\"{}\" is no usable pattern", source.escape_ascii()))?;
        let model = matcher.clone();
        let caches = Pool::new(Box::new(move || model.create_cache()) as Box<_>);
        let pattern = Arc::new(Pattern { matcher, caches });
        known.insert(source.to_vec(), Arc::clone(&pattern));
        Ok(pattern)
    }
}

/// Between brackets POSIX has no escapes, no nested sets and no operators on sets.
fn translated(source: &[u8]) -> String {
    let (mut pattern, mut is_in_set, mut rest) = (String::new(), false, source);
    while let [byte, after @ ..] = rest {
        let class_end = || rest.windows(2).position(|pair| pair == b":]");
        let kept = match (is_in_set, byte, after) {
            (false, b'\\', [next, ..]) if next.is_ascii_punctuation() => 2,
            (false, b'[', [b'^', b']', ..]) => 3,
            (false, b'[', [b']', ..]) => 2,
            (true, b'[', [b':', ..]) => class_end().map_or(0, |end| end + 2),
            (true, b'\\' | b'[' | b'&' | b'~', _) | (_, 128.., _) => 0,
            _ => 1,
        };
        match kept {
            0 => pattern += &format!("\\x{byte:02x}"),
            _ => pattern += &String::from_utf8_lossy(&rest[..kept]),
        }
        is_in_set = if is_in_set {
            *byte != b']'
        } else {
            *byte == b'['
        };
        rest = &rest[kept.max(1)..];
    }
    pattern
}
