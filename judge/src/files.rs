//! Reading and writing files, with errors that name them.

use anyhow::{Context, Result, ensure};
use std::io::Write;
use std::path::Path;
use std::{env, fs};
use tempfile::{NamedTempFile, TempDir};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Makes the file's folder too.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let context = || format!("cannot write {}", path.display());
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).with_context(context)?;
    }
    fs::write(path, contents).with_context(context)
}

/// Writes all of `text` or nothing. A link stays a link.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let path = &path.canonicalize()?;
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(path.metadata()?.permissions())?;
    file.persist(path)?;
    Ok(())
}

/// A temporary folder, on a disk that has room for `bytes`.
pub fn temporary_folder(bytes: usize) -> Result<TempDir> {
    ensure_room(bytes)?;
    TempDir::new().context("cannot use the temporary folder")
}

/// A program whose output is cut short by a full disk looks wrong, so the disk is asked.
pub fn ensure_room(bytes: usize) -> Result<()> {
    const MARGIN: u64 = 64 << 10;
    let folder = env::temp_dir();
    // Some file systems cannot say, and they work all the same.
    let Ok(free) = fs4::available_space(&folder) else { return Ok(()) };
    ensure!(
        free >= bytes as u64 + MARGIN,
        "the disk that holds the temporary folder {} is full, with {} KiB left; free some space, \
         or set TMPDIR to a folder on another disk",
        folder.display(),
        free >> 10
    );
    Ok(())
}

/// A path as the user would type it from where they stand.
pub fn as_typed(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let text = path.strip_prefix(here).unwrap_or(path).to_string_lossy();
    // Windows takes either separator, and this one needs no quoting.
    let text = text.replace(std::path::MAIN_SEPARATOR, "/");
    shlex::try_quote(&text).unwrap_or_default().into()
}

/// Whether `place` is `other` or lies below it, by whatever paths the two were reached.
pub fn is_within(place: &Path, other: &Path) -> bool {
    let (Ok(place), Ok(other)) = (place.canonicalize(), other.canonicalize()) else { return false };
    place.starts_with(other)
}
