//! Writes a publication into a folder. Every file is drafted before any is replaced, so a full
//! disk changes nothing; and each is replaced by a rename, so a kill leaves every file whole.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use csp_cli::{Diagnostic, Failure};
use csp_timetable::{Publication, Published};

/// Within the folder, so that a rename never crosses disks. The next run clears what a kill leaves.
const DRAFTS: &str = ".timetable-drafts";

pub struct Folder {
    path: PathBuf,
    inputs: Vec<PathBuf>,
    drafted: BTreeSet<PathBuf>,
}

fn failure(path: &Path, error: &io::Error) -> Failure {
    let help = match error.kind() {
        io::ErrorKind::StorageFull => "free some space, or write somewhere else",
        _ => "name a folder that you may write to, and close any of its files that are open",
    };
    Diagnostic::error(format!("cannot write {}: {error}", path.display())).help(help).into()
}

impl Folder {
    /// No file of the publication may replace one of the inputs.
    pub fn open(path: &Path, inputs: &[PathBuf]) -> Result<Self, Failure> {
        let inputs = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        _ = fs::remove_dir_all(path.join(DRAFTS));
        fs::create_dir_all(path.join(DRAFTS)).map_err(|error| failure(path, &error))?;
        Ok(Self { path: path.into(), inputs, drafted: BTreeSet::new() })
    }

    pub fn add(&mut self, Published { path, bytes, .. }: Published) -> Result<(), Failure> {
        let (target, draft) = (self.path.join(&path), self.path.join(DRAFTS).join(&path));
        if target.canonicalize().is_ok_and(|target| self.inputs.contains(&target)) {
            let message = format!("{} is both an input and an output", target.display());
            return Err(Diagnostic::error(message).help("publish into another folder").into());
        }
        let write = || {
            let old = fs::metadata(&target).ok();
            if old.as_ref().is_some_and(|old| old.is_dir()) {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            draft.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut file = File::create(&draft)?;
            old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
            file.write_all(&bytes)?;
            // Waiting for the disk after each of 200,000 calendars would take far longer than the rest.
            if path.components().count() == 1 { file.sync_all() } else { Ok(()) }
        };
        write().map_err(|error| failure(&target, &error))?;
        self.drafted.insert(path);
        Ok(())
    }

    /// Puts the files in place, and says how many they are.
    pub fn finish(self) -> Result<usize, Failure> {
        let folders: BTreeSet<_> =
            self.drafted.iter().filter_map(|path| Some(self.path.join(path.parent()?))).collect();
        folders.iter().try_for_each(|folder| {
            fs::create_dir_all(folder).map_err(|error| failure(folder, &error))
        })?;
        for path in &self.drafted {
            let target = self.path.join(path);
            fs::rename(self.path.join(DRAFTS).join(path), &target)
                .map_err(|error| failure(&target, &error))?;
        }
        self.clear_leftovers()?;
        Ok(self.drafted.len())
    }

    /// A list for a slot that has gone, or a calendar that was not asked for again, would disagree
    /// with the rest. Files that somebody else put there are left alone.
    fn clear_leftovers(&self) -> Result<(), Failure> {
        let within = |folder: &'static str| {
            let files = fs::read_dir(self.path.join(folder)).into_iter().flatten().flatten();
            files.map(move |file| Path::new(folder).join(file.file_name()))
        };
        let files =
            Publication::FOLDERS.into_iter().flat_map(within).chain(["timetable.ics".into()]);
        for path in
            files.filter(|path| !self.drafted.contains(path)).map(|path| self.path.join(path))
        {
            if is_ours(&path) {
                fs::remove_file(&path).map_err(|error| failure(&path, &error))?;
            }
        }
        Publication::FOLDERS.iter().for_each(|folder| _ = fs::remove_dir(self.path.join(folder)));
        Ok(())
    }
}

fn is_ours(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = path.is_file()
        && File::open(path).and_then(|file| file.take(200).read_to_end(&mut start)).is_ok();
    read && String::from_utf8_lossy(&start).contains(Publication::MAKER)
}

impl Drop for Folder {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(self.path.join(DRAFTS));
    }
}
