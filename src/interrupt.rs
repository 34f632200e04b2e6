//! Turns Ctrl-C and SIGTERM into a flag that long loops poll.

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

pub const EXIT_STATUS: u8 = 130;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

thread_local! {
    static GRACE: std::cell::Cell<Option<Instant>> = const { std::cell::Cell::new(None) };
}

/// From now on the first signal sets the flag, and a second Ctrl-C exits at once.
pub fn catch() -> std::io::Result<()> {
    // Only Ctrl-C escalates: `timeout` sends one SIGTERM twice, to the process and to its group.
    let pressed = Arc::<AtomicBool>::default();
    signal_hook::flag::register_conditional_shutdown(
        SIGINT,
        EXIT_STATUS.into(),
        Arc::clone(&pressed),
    )?;
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register(signal, Arc::clone(&REQUESTED))?;
    }
    // A file size quota should fail the write, not end the process.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    std::thread::spawn(move || {
        // The same doubling can happen to SIGINT, so an instant repeat is not a second press.
        let pause = Duration::from_millis(200);
        while !requested() {
            std::thread::sleep(pause);
        }
        std::thread::sleep(pause);
        pressed.store(true, Ordering::Relaxed);
    });
    Ok(())
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed) && GRACE.get().is_none_or(|until| Instant::now() > until)
}

/// Lets `work` run on this thread for up to `time` as if no signal had come.
pub fn with_grace<T>(time: Duration, work: impl FnOnce() -> T) -> T {
    GRACE.set(Some(Instant::now() + time));
    let result = work();
    GRACE.set(None);
    result
}
