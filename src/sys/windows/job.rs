//! A job object: a program with every process that it starts. Windows ends
//! them all when banrye goes away, however that happens.

use super::calls::checked;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
    PROCESS_VM_READ,
};

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    /// The documented `ResumeThread` needs the first thread's handle, which `std` does not give.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; 256],
}

pub struct Job {
    handle: OwnedHandle,
    pub first_process: Child,
}

impl Job {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let handle = empty_job()?;
        // Suspended, it can start nothing outside the job. In its own group, it gets no Ctrl-C.
        let mut first_process = command
            .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP)
            .spawn()?;
        if let Err(error) = assign_and_resume(&handle, &first_process) {
            _ = first_process.kill();
            return Err(error);
        }
        Ok(Self {
            handle,
            first_process,
        })
    }

    /// Ends every process, and waits for them to let go of their files and folders.
    pub fn end(&self) {
        const PATIENCE: Duration = Duration::from_secs(5);
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle.as_raw_handle(), 1) };
        let started = Instant::now();
        while self.accounts().ActiveProcesses > 0 && started.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    /// Of every process that has been in the job.
    pub fn cpu(&self) -> Duration {
        const NANOSECONDS_PER_UNIT: u64 = 100;
        let accounts = self.accounts();
        let units = (accounts.TotalUserTime + accounts.TotalKernelTime) as u64;
        Duration::from_nanos(units * NANOSECONDS_PER_UNIT)
    }

    pub fn process_count(&self) -> usize {
        self.accounts().ActiveProcesses as usize
    }

    /// The largest peak working set, among the first process and those that still run.
    pub fn peak_memory(&self) -> u64 {
        let mut list = ProcessList {
            assigned: 0,
            listed: 0,
            ids: [0; _],
        };
        self.query(JobObjectBasicProcessIdList, &mut list);
        let ids = list.ids.iter().take(list.listed as usize);
        let others = ids.filter(|&&id| id as u32 != self.first_process.id());
        others
            .filter_map(|&id| open_process(id as u32))
            .map(|process| peak_working_set(&process))
            .fold(peak_working_set(&self.first_process), u64::max)
    }

    fn accounts(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        self.query(JobObjectBasicAccountingInformation, &mut accounts);
        accounts
    }

    /// `T` must be the structure of plain integers that `class` fills.
    fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let job = self.handle.as_raw_handle();
        let bytes = size_of::<T>() as u32;
        // SAFETY: the handle is open, and at most `bytes` bytes are written.
        unsafe {
            QueryInformationJobObject(job, class, (&raw mut *answer).cast(), bytes, null_mut())
        };
    }
}

fn empty_job() -> io::Result<OwnedHandle> {
    // SAFETY: both the attributes and the name may be null.
    let job = unsafe { CreateJobObjectW(null(), null()) };
    if job.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is new, so nothing else owns it.
    let owned = unsafe { OwnedHandle::from_raw_handle(job) };
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let class = JobObjectExtendedLimitInformation;
    let bytes = size_of_val(&limits) as u32;
    // SAFETY: the structure is the one of that class, and has that size.
    checked(unsafe { SetInformationJobObject(job, class, (&raw const limits).cast(), bytes) })?;
    Ok(owned)
}

fn assign_and_resume(job: &OwnedHandle, process: &Child) -> io::Result<()> {
    // SAFETY: the borrows keep both handles open.
    checked(unsafe { AssignProcessToJobObject(job.as_raw_handle(), process.as_raw_handle()) })?;
    // SAFETY: as above.
    match unsafe { NtResumeProcess(process.as_raw_handle()) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!(
            "it would not resume ({status:#X})"
        ))),
    }
}

fn open_process(id: u32) -> Option<OwnedHandle> {
    let access = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ;
    // SAFETY: it takes numbers only.
    let process = unsafe { OpenProcess(access, false.into(), id) };
    // SAFETY: the handle is new, so nothing else owns it.
    (!process.is_null()).then(|| unsafe { OwnedHandle::from_raw_handle(process) })
}

fn peak_working_set(process: &impl AsRawHandle) -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let bytes = size_of_val(&counters) as u32;
    // SAFETY: the borrow keeps the handle open, and at most `bytes` bytes are written.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, bytes) };
    counters.PeakWorkingSetSize as u64
}
