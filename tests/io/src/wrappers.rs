use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind};
use std::sync::Mutex;
use std::time::{Duration, UNIX_EPOCH};

use howdah::prelude::*;
use howdah::stream::{Location, Metadata, NativeStream, Wrapper};

/// By path: a file's bytes, or `None` for a directory.
static FILES: Mutex<BTreeMap<Vec<u8>, Option<Vec<u8>>>> = Mutex::new(BTreeMap::new());

#[php_wrapper(name = "mem")]
struct Memory;

fn missing() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "No such entry")
}

impl Wrapper for Memory {
    const IS_REMOTE: bool = false;

    fn open(location: &Location<'_>, mode: &str) -> io::Result<NativeStream> {
        let path = location.path().to_vec();
        assert!(path != b"panic", "open panicked");
        if mode.starts_with('r') {
            let content = FILES.lock().unwrap().get(&path).cloned().flatten().ok_or_else(missing)?;
            return Ok(NativeStream::builder(Cursor::new(content)).readable().seekable().build());
        }
        let header = location.option::<String>("mem", "header")?.unwrap_or_default().into_bytes();
        let save = move |content| {
            FILES.lock().unwrap().insert(path, Some(content));
            Ok(())
        };
        Ok(NativeStream::builder(header).writable().on_close(save).build())
    }

    fn stat(location: &Location<'_>) -> io::Result<Metadata> {
        let entry = FILES.lock().unwrap().get(location.path()).cloned().ok_or_else(missing)?;
        let mut metadata =
            entry.map_or(Metadata::directory(), |content| Metadata::file(content.len() as u64));
        metadata.modified = UNIX_EPOCH + Duration::from_secs(1234);
        Ok(metadata)
    }

    fn list(location: &Location<'_>) -> io::Result<Vec<Vec<u8>>> {
        let (files, prefix) = (FILES.lock().unwrap(), [location.path(), b"/"].concat());
        Ok(files.keys().filter_map(|path| Some(path.strip_prefix(&*prefix)?.to_vec())).collect())
    }

    fn unlink(location: &Location<'_>) -> io::Result<()> {
        FILES.lock().unwrap().remove(location.path()).map(drop).ok_or_else(missing)
    }

    fn rename(from: &Location<'_>, to: &Location<'_>) -> io::Result<()> {
        let mut files = FILES.lock().unwrap();
        let entry = files.remove(from.path()).ok_or_else(missing)?;
        files.insert(to.path().to_vec(), entry);
        Ok(())
    }

    fn mkdir(location: &Location<'_>, permissions: u32, is_recursive: bool) -> io::Result<()> {
        writeln!(location.php(), "mkdir {permissions:o} {is_recursive}")?;
        FILES.lock().unwrap().insert(location.path().to_vec(), None);
        Ok(())
    }

    fn rmdir(location: &Location<'_>) -> io::Result<()> {
        Self::unlink(location)
    }
}

#[php_wrapper(name = "layer")]
struct Layer;

impl Wrapper for Layer {
    const IS_REMOTE: bool = false;

    fn open(location: &Location<'_>, mode: &str) -> io::Result<NativeStream> {
        location.open(location.path(), mode).map(NativeStream::reader)
    }
}

#[php_wrapper(name = "echo+url")]
struct Remote;

impl Wrapper for Remote {
    fn open(location: &Location<'_>, _mode: &str) -> io::Result<NativeStream> {
        Ok(NativeStream::reader(Cursor::new(location.url().to_vec())))
    }
}
