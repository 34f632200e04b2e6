//! Parsers for the values of options.

use crate::engine::Shard;
use std::time::Duration;

pub fn jobs(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .ok()
        .filter(|jobs| (1..=1024).contains(jobs))
        .ok_or("expected a number from 1 to 1024")
}

/// `2s`, `1.5s`, `500ms`, `1m 30s`, or a number of seconds.
pub fn time(text: &str) -> Result<Duration, &'static str> {
    let plain = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = plain.or_else(|| humantime::parse_duration(text).ok());
    Ok(time
        .ok_or("expected a time such as 2s or 500ms")?
        .min(Duration::from_secs(u32::MAX.into())))
}

pub fn time_limit(text: &str) -> Result<Duration, &'static str> {
    Some(time(text)?)
        .filter(|time| !time.is_zero())
        .ok_or("no program can run in no time")
}

pub fn megabytes(text: &str) -> Result<u64, &'static str> {
    let number = text.trim_end_matches(['M', 'B', 'm', 'b']).parse().ok();
    number
        .filter(|megabytes| (1..=1 << 20).contains(megabytes))
        .ok_or("expected megabytes from 1 to 1048576, such as 256")
}

/// `1e-6`, `0.000001` or `10^-6`.
pub fn tolerance(text: &str) -> Result<f64, &'static str> {
    let error = text.replace("10^", "1e").parse().ok();
    error
        .filter(|error| (0.0..1.0).contains(error))
        .ok_or("expected a small number such as 1e-6")
}

pub fn shard(text: &str) -> Result<Shard, &'static str> {
    let parse = || {
        let (part, count) = text.split_once('/')?;
        let part = part.parse::<u32>().ok()? as usize;
        let count = count.parse::<u32>().ok()? as usize;
        (1..=count).contains(&part).then(|| Shard {
            index: part - 1,
            count,
        })
    };
    parse().ok_or("expected K/N with K from 1 to N, such as 2/4")
}
