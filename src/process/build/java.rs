//! Java. A file may have any name, so the source says what it must be called, and which class has `main`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::job::Job;
use crate::process::error::ProcessError;
use crate::process::limits::Limits;
use crate::process::source::{Language, Source};
use crate::process::system::stack_size;
use crate::process::tokens::{is_word, tokens};
use crate::process::tool::Tool;

/// Without `UsePerfData` a machine writes to `/tmp`, and may print a warning about that on stdout.
const COMPILER_FLAGS: &str = "-nowarn -J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Xss64m";
const MACHINE_FLAGS: &str =
    "-XX:-UsePerfData -XX:+UseSerialGC -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -DONLINE_JUDGE=true";

/// What the virtual machine needs beside its heap.
const OVERHEAD: u64 = 64 << 20;

/// The largest stack that it takes.
const MAX_STACK: u64 = 1 << 30;

/// A virtual machine, and the class that it starts.
#[derive(Debug)]
pub struct Machine {
    java: Tool,
    classes: PathBuf,
    main: String,
}

impl Machine {
    /// The heap is bounded, or the collector would let garbage grow past the memory limit.
    pub fn words(&self, limits: Limits) -> Vec<OsString> {
        let heap = limits.memory.saturating_sub(OVERHEAD).max(limits.memory / 2).clamp(8 << 20, 1 << 40);
        let defaults = format!("{MACHINE_FLAGS} -Xmx{}m -Xss{}m", heap >> 20, stack_size(limits).min(MAX_STACK) >> 20);
        self.java.line(&defaults, &["-cp".as_ref(), self.classes.as_os_str(), self.main.as_ref()])
    }
}

pub(super) fn build(job: &Job<'_>) -> Result<Machine, ProcessError> {
    let (mut files, mut main) = (Vec::new(), None);
    for source in job.sources.iter().filter(|source| source.language().is_some()) {
        let outline = Outline::of(source);
        let mut file = format!("{}.java", outline.file_stem);
        while files.contains(&file) {
            file.insert(0, '_');
        }
        job.folder.write(&file, &source.text)?;
        files.push(file);
        main = main.or(outline.main);
    }
    let is_utf8 = job.sources.iter().all(|source| str::from_utf8(&source.text).is_ok());
    let flags = format!("{COMPILER_FLAGS} -encoding {}", if is_utf8 { "UTF-8" } else { "ISO-8859-1" });
    let arguments: Vec<&str> = ["-d", "."].into_iter().chain(files.iter().map(String::as_str)).collect();
    job.compile(&Tool::compiler(Language::Java)?, &[flags], &arguments)?;
    let main = main.ok_or(ProcessError::Compile("no class has a method `main`".into()))?;
    Ok(Machine { java: Tool::java_runtime()?, classes: job.folder.path().into(), main })
}

struct Outline {
    /// The name of its public class, or else the file's own.
    file_stem: String,
    /// The full name of a class that has `main`: the public one if it does, or else the first. The usual
    /// `main(String[])` goes before any other.
    main: Option<String>,
}

impl Outline {
    fn of(source: &Source) -> Self {
        let tokens: Vec<_> = tokens(&source.text, Language::Java).into_iter().map(String::from_utf8_lossy).collect();
        let tokens: Vec<&str> = tokens.iter().map(AsRef::as_ref).collect();
        let own_stem = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
        let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
        // For each open brace, the class whose body it begins.
        let (mut scopes, mut declared, mut is_public) = (Vec::<Option<&str>>::new(), None, false);
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ref rest @ ..] => {
                    package = rest.split(|&token| token == ";").next().unwrap_or_default().concat() + "."
                }
                ["public", ..] if scopes.is_empty() => is_public = true,
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                    if is_word(name.as_bytes()) =>
                {
                    declared = Some(name);
                    public = public.or(declared.filter(|_| is_public));
                }
                ["{", ..] => scopes.push(declared.take()),
                ["}", ..] => _ = scopes.pop(),
                ["void", "main", "(", ref rest @ ..] => {
                    let takes_strings = rest.iter().take_while(|&&token| token != ")").any(|&token| token == "String");
                    let path = scopes.iter().copied().collect::<Option<Vec<_>>>();
                    mains.extend(path.map(|path| (takes_strings, path)));
                }
                _ => {}
            }
        }
        let best =
            mains.into_iter().min_by_key(|(takes_strings, path)| (!takes_strings, path[..] != *public.as_slice()));
        // Since Java 25 a method may stand outside any class, which then has the file's name.
        let main = best.map(|(_, path)| if path.is_empty() { own_stem.to_string() } else { package + &path.join("$") });
        Self { file_stem: public.unwrap_or(&own_stem).into(), main }
    }
}
