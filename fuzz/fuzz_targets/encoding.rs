//! Any bytes can be read as a file, and any text reads alike in each encoding.
#![no_main]

use std::io::Write;

use ulam_game::internal::read_file;

fn read(bytes: &[u8]) -> String {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    read_file(file.path(), bytes.len() as u64).unwrap()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = read(bytes);
    if let Ok(plain) = str::from_utf8(bytes) {
        assert_eq!(text, plain.strip_prefix('\u{FEFF}').unwrap_or(plain));
    }
    let marked = format!("\u{FEFF}{text}");
    assert_eq!(read(marked.as_bytes()), text);
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(read(&Vec::from_iter(marked.encode_utf16().flat_map(unit))), text);
    }
});
