//! Writes a publication into a folder. Every file is drafted before any is replaced, so a full
//! disk changes nothing; and each is replaced by a rename, so a kill leaves every file whole.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{FOLDERS, MAKER, Publication, Published};

/// Within the folder, so that a rename never crosses disks. The next run clears what a kill leaves.
const DRAFTS: &str = ".timetable-drafts";

impl Publication<'_> {
    /// Writes [every file](Self::files) into a folder, and says how many they are. Lists and
    /// calendars that are left from an earlier publication are removed. An error names its file,
    /// and is of the kind `InvalidInput` if that is one of `inputs`, which are never replaced.
    pub fn save(&self, folder: &Path, inputs: &[PathBuf]) -> io::Result<usize> {
        let mut folder = Folder::open(folder, inputs)?;
        self.files().try_for_each(|file| folder.add(file))?;
        folder.finish()
    }
}

struct Folder {
    path: PathBuf,
    inputs: Vec<PathBuf>,
    drafted: BTreeSet<PathBuf>,
}

fn failure(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

impl Folder {
    fn open(path: &Path, inputs: &[PathBuf]) -> io::Result<Self> {
        let inputs = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        _ = fs::remove_dir_all(path.join(DRAFTS));
        fs::create_dir_all(path.join(DRAFTS)).map_err(|error| failure(path, &error))?;
        Ok(Self { path: path.into(), inputs, drafted: BTreeSet::new() })
    }

    fn add(&mut self, Published { path, bytes }: Published) -> io::Result<()> {
        let (target, draft) = (self.path.join(&path), self.path.join(DRAFTS).join(&path));
        if target.canonicalize().is_ok_and(|target| self.inputs.contains(&target)) {
            let message = format!("{} is both an input and an output", target.display());
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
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
    fn finish(self) -> io::Result<usize> {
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
    fn clear_leftovers(&self) -> io::Result<()> {
        let within = |folder: &'static str| {
            let files = fs::read_dir(self.path.join(folder)).into_iter().flatten().flatten();
            files.map(move |file| Path::new(folder).join(file.file_name()))
        };
        let files = FOLDERS.into_iter().flat_map(within).chain(["timetable.ics".into()]);
        for path in
            files.filter(|path| !self.drafted.contains(path)).map(|path| self.path.join(path))
        {
            if is_ours(&path) {
                fs::remove_file(&path).map_err(|error| failure(&path, &error))?;
            }
        }
        FOLDERS.iter().for_each(|folder| _ = fs::remove_dir(self.path.join(folder)));
        Ok(())
    }
}

fn is_ours(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = path.is_file()
        && File::open(path).and_then(|file| file.take(200).read_to_end(&mut start)).is_ok();
    read && String::from_utf8_lossy(&start).contains(MAKER)
}

impl Drop for Folder {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(self.path.join(DRAFTS));
    }
}
