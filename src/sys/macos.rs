//! How macOS tells of processes.

use super::unix::Sighting;
use libc::{c_int, c_void, pid_t};
use std::mem::MaybeUninit;
use std::sync::LazyLock;
use std::time::Duration;

/// The unit of `ru_maxrss`.
pub const PEAK_MEMORY_UNIT: u64 = 1;

type Lister = unsafe extern "C" fn(pid_t, *mut c_void, c_int) -> c_int;

fn list(lister: Lister, owner: u32) -> Vec<u32> {
    const MOST_PROCESSES: usize = 4096;
    let mut pids = vec![0_u32; MOST_PROCESSES];
    let bytes = size_of_val(pids.as_slice()) as c_int;
    // SAFETY: both listers write at most `bytes` bytes of process numbers, and return their count.
    let count = unsafe { lister(owner as pid_t, pids.as_mut_ptr().cast(), bytes) };
    pids.truncate(count.try_into().unwrap_or(0));
    pids
}

pub fn children(parent: u32) -> Vec<u32> {
    list(libc::proc_listchildpids, parent)
}

pub fn members(group: u32) -> Vec<u32> {
    list(libc::proc_listpgrppids, group)
}

/// `T` must be the structure of plain integers that `flavour` fills.
fn info<T>(pid: u32, flavour: c_int) -> Option<T> {
    let mut info = MaybeUninit::<T>::zeroed();
    let bytes = size_of::<T>() as c_int;
    // SAFETY: the call writes at most `bytes` bytes.
    let filled =
        unsafe { libc::proc_pidinfo(pid as c_int, flavour, 0, info.as_mut_ptr().cast(), bytes) };
    // SAFETY: the kernel has filled all of it.
    (filled == bytes).then(|| unsafe { info.assume_init() })
}

/// Whether a process has been suspended, as by Ctrl-Z.
pub fn is_suspended(pid: u32) -> bool {
    info::<libc::proc_bsdinfo>(pid, libc::PROC_PIDTBSDINFO)
        .is_some_and(|info| info.pbi_status == libc::SSTOP)
}

fn usage(pid: u32) -> Option<libc::rusage_info_v2> {
    let mut usage = MaybeUninit::<libc::rusage_info_v2>::zeroed();
    // SAFETY: this version fills exactly this structure, whatever the pointer's declared type.
    let status = unsafe {
        libc::proc_pid_rusage(
            pid as c_int,
            libc::RUSAGE_INFO_V2,
            usage.as_mut_ptr().cast(),
        )
    };
    // SAFETY: it is plain integers, and started as zeros.
    (status == 0).then(|| unsafe { usage.assume_init() })
}

/// CPU time comes in the hardware's ticks, which `mach_timebase_info` misstates under Rosetta.
fn ticks_per_second() -> u64 {
    const ON_INTEL: u64 = 1_000_000_000;
    let mut rate = 0_u64;
    let mut bytes = size_of_val(&rate);
    // SAFETY: the name is a C string, at most `bytes` bytes are written, and nothing is set.
    let status = unsafe {
        libc::sysctlbyname(
            c"hw.tbfrequency".as_ptr(),
            (&raw mut rate).cast(),
            &mut bytes,
            std::ptr::null_mut(),
            0,
        )
    };
    if status == 0 && rate > 0 {
        rate
    } else {
        ON_INTEL
    }
}

/// `None` for a process that has ended.
pub fn sight(pid: u32) -> Option<Sighting> {
    static TICKS_PER_SECOND: LazyLock<u64> = LazyLock::new(ticks_per_second);
    let task = info::<libc::proc_taskinfo>(pid, libc::PROC_PIDTASKINFO)?;
    let usage = usage(pid)?;
    let own_ticks = usage.ri_user_time + usage.ri_system_time;
    let ticks = own_ticks + usage.ri_child_user_time + usage.ri_child_system_time;
    Some(Sighting {
        cpu: Duration::from_secs_f64(ticks as f64 / *TICKS_PER_SECOND as f64),
        // The peak is known only at the end, from `wait4`.
        memory: task.pti_resident_size,
        stack: 0,
        is_busy: task.pti_numrunning > 0,
    })
}
