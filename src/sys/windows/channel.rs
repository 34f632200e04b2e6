//! A warm runner's requests and replies. They go through named pipes, since
//! Java cannot use a handle that it inherits.

use super::calls;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// What came of waiting for a reply.
pub enum Heard {
    Reply,
    Nothing,
    /// The runner has closed its end, as it does when it ends.
    Closed,
}

struct NamedPipe {
    name: String,
    end: File,
}

impl NamedPipe {
    fn new() -> io::Result<Self> {
        let name = format!(r"\\.\pipe\banrye-{:032x}", rand::random::<u128>());
        let end = calls::named_pipe(&name)?;
        Ok(Self { name, end })
    }
}

pub struct Channel {
    requests: NamedPipe,
    replies: NamedPipe,
    /// From a thread that reads the replies, since a read of a pipe takes no time limit.
    arrivals: Option<Receiver<Vec<u8>>>,
    unread: VecDeque<u8>,
}

impl Channel {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            requests: NamedPipe::new()?,
            replies: NamedPipe::new()?,
            arrivals: None,
            unread: VecDeque::new(),
        })
    }

    /// Tells a program where the pipes are.
    pub fn offer_to(&self, command: &mut Command) {
        command.env("BANRYE_REQUESTS", &self.requests.name);
        command.env("BANRYE_REPLIES", &self.replies.name);
    }

    pub fn send(&mut self, request: &[u8]) -> io::Result<()> {
        match self.requests.end.write_all(request) {
            // The wait for the reply will find that the runner has ended.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result,
        }
    }

    pub fn await_reply(&mut self, time: Duration) -> io::Result<Heard> {
        let arrivals = match &self.arrivals {
            Some(arrivals) => arrivals,
            None => self.arrivals.insert(self.listen()?),
        };
        Ok(match arrivals.recv_timeout(time) {
            Ok(bytes) => {
                self.unread.extend(bytes);
                Heard::Reply
            }
            Err(RecvTimeoutError::Timeout) => Heard::Nothing,
            Err(RecvTimeoutError::Disconnected) => Heard::Closed,
        })
    }

    /// A runner writes each reply whole, so it has all arrived once any of it has.
    pub fn read(&mut self, reply: &mut [u8]) -> io::Result<()> {
        self.unread.read_exact(reply)
    }

    fn listen(&self) -> io::Result<Receiver<Vec<u8>>> {
        let requests = self.requests.end.try_clone()?;
        let mut replies = self.replies.end.try_clone()?;
        let (sender, arrivals) = mpsc::channel();
        std::thread::Builder::new().spawn(move || -> io::Result<()> {
            calls::await_client(&requests)?;
            calls::await_client(&replies)?;
            let mut bytes = [0; 64];
            while let length @ 1.. = replies.read(&mut bytes)? {
                _ = sender.send(bytes[..length].to_vec());
            }
            Ok(())
        })?;
        Ok(arrivals)
    }
}

impl Drop for Channel {
    /// Frees the thread if it still waits for a runner that never came.
    fn drop(&mut self) {
        if self.arrivals.is_some() {
            _ = File::open(&self.requests.name);
            _ = File::open(&self.replies.name);
        }
    }
}
