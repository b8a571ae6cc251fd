//! What stands in for `sandbox.rs` outside Linux.

use std::path::Path;

pub enum Sandbox {}

impl Sandbox {
    pub fn new(_: &Path) -> Result<Self, String> {
        Err("it needs Linux".into())
    }

    #[cfg(unix)]
    pub fn enter(&mut self) -> std::io::Result<()> {
        match *self {}
    }
}
