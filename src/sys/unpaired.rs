//! What stands for Linux's pairing of a worker with its warm runner, on systems that have none.

pub enum Pairing {}

impl Pairing {
    pub fn join(&mut self) {
        match *self {}
    }

    pub fn part(&mut self) {
        match *self {}
    }
}
