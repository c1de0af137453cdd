//! Files that replace their earlier versions together, or not at all.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::ExportError;

/// Files written in full under temporary names. Dropping the batch discards them.
#[derive(Default)]
pub(super) struct Batch(Vec<(PathBuf, AtomicWriteFile)>);

impl Batch {
    pub fn add(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), ExportError> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)
                .map_err(|cause| match cause.kind() {
                    ErrorKind::AlreadyExists => io::Error::other("it is a file, and not a folder"),
                    _ => cause,
                })
                .map_err(ExportError::at(folder))?;
        }
        let stage = || {
            // Renaming would fail on a folder, after other files had been replaced; and it would
            // put a plain file in the place of a device or a pipe.
            if path.metadata().is_ok_and(|found| !found.is_file()) {
                return Err(io::Error::other("a folder or a device has that name"));
            }
            let mut file = BufWriter::with_capacity(1 << 20, AtomicWriteFile::open(path)?);
            write(&mut file)?;
            let file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
            // A full disk may not show until the data is flushed to it.
            file.sync_all()?;
            Ok(file)
        };
        self.0.push((path.to_owned(), stage().map_err(ExportError::at(path))?));
        Ok(())
    }

    /// Gives every file its name, in the order that they were added.
    pub fn commit(self) -> Result<Vec<PathBuf>, ExportError> {
        let commit = |(path, file): (PathBuf, AtomicWriteFile)| {
            file.commit().map_err(ExportError::at(&path))?;
            Ok(path)
        };
        self.0.into_iter().map(commit).collect()
    }
}
