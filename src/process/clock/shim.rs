//! `shim.c`, built as a library to preload.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::executable::Executable;
use crate::process::cleanup::Folder;
use crate::process::launch::Variables;
use crate::process::source::Language;
use crate::process::tool::Tool;

#[derive(Debug)]
pub(super) struct Shim {
    pub folder: Arc<Folder>,
}

impl Shim {
    const LIBRARY: &str = "clock.so";

    /// Nothing outside Linux, or without a C compiler.
    pub fn build() -> Option<Self> {
        let shim = Self { folder: cfg!(target_os = "linux").then(Folder::new)?.ok()?.into() };
        // `LD_PRELOAD` has no way to quote its separators.
        shim.path().to_str().filter(|path| !path.contains([' ', ':']))?;
        shim.folder.write("shim.c", include_bytes!("shim.c")).ok()?;
        let cc = Tool::compiler(Language::C).ok()?.bare();
        // It names no C library, so that it loads beside whichever the program has.
        let arguments = [
            "-std=gnu11",
            "-w",
            "-fno-sanitize=all",
            "-fPIC",
            "-shared",
            "-nostdlib",
            "shim.c",
            "-ldl",
            "-o",
            Self::LIBRARY,
        ];
        matches!(cc.run(cc.line("", &arguments), &shim.folder, false), Ok(None)).then_some(shim)
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join(Self::LIBRARY)
    }

    /// The environment that loads it.
    pub fn variables(&self) -> Variables {
        // AddressSanitizer refuses to start unless its own library comes first.
        vec![appended("LD_PRELOAD", self.path().into()), appended("ASAN_OPTIONS", "verify_asan_link_order=0".into())]
    }

    pub fn fits(&self, executable: &Executable) -> bool {
        Executable::read(&self.path()).is_some_and(|library| library.target == executable.target)
    }
}

/// One more item in a variable that holds a list.
fn appended(variable: &'static str, item: OsString) -> (&'static str, OsString) {
    let items: Vec<OsString> = env::var_os(variable).into_iter().chain([item]).collect();
    (variable, items.join(":".as_ref()))
}
