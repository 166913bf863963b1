//! Opening the input, in such a way that waiting for it can be cancelled.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use csp_core::Cancel;

use crate::Diagnostic;

/// Opens a file, or stdin for `None` or `-`, and gives its name for messages. Once `cancel` is
/// cancelled, a pipe or terminal that has nothing more to give reads as ended.
pub fn open(
    path: Option<&Path>,
    cancel: &Cancel,
) -> Result<(String, Box<dyn Read + Send>), Diagnostic> {
    let Some(path) = path.filter(|&path| path != "-") else {
        return Ok(("<stdin>".into(), Box::new(Pipe::new(io::stdin(), cancel))));
    };
    let name = path.display().to_string();
    let cannot =
        |why: &dyn std::fmt::Display| Diagnostic::error(format!("cannot read {name}: {why}"));
    let (metadata, file) = File::open(path)
        .and_then(|file| Ok((file.metadata()?, file)))
        .map_err(|error| cannot(&error))?;
    if metadata.is_dir() {
        return Err(cannot(&"it is a folder").help("name a file in it"));
    }
    Ok((name, if metadata.is_file() { Box::new(file) } else { Box::new(Pipe::new(file, cancel)) }))
}

/// A blocked read cannot be interrupted, so a thread of its own does the blocking.
struct Pipe {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
    cancel: Cancel,
}

const CHUNK: usize = 256 << 10;
const PATIENCE: Duration = Duration::from_millis(50);

impl Pipe {
    fn new(mut source: impl Read + Send + 'static, cancel: &Cancel) -> Self {
        let (sender, chunks) = mpsc::sync_channel(4);
        std::thread::spawn(move || {
            let mut buffer = vec![0; CHUNK];
            loop {
                let chunk = source.read(&mut buffer).map(|length| buffer[..length].to_vec());
                if chunk.as_ref().is_ok_and(Vec::is_empty) || sender.send(chunk).is_err() {
                    break;
                }
            }
        });
        Self { chunks, current: Cursor::default(), cancel: cancel.clone() }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.current.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            match self.chunks.recv_timeout(PATIENCE) {
                Ok(chunk) => self.current = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) if !self.cancel.is_cancelled() => {}
                Err(_) => return Ok(0),
            }
        }
    }
}
