//! Walks folders.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// What is directly in `folder`, sorted by name.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Every file under `folder`, sorted by path, leaving out Cargo's `target` folders and links to nothing.
pub fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in list(folder)? {
        if path.is_file() {
            files.push(path);
        } else if path.is_dir() && !path.join("CACHEDIR.TAG").exists() {
            files.extend(walk(&path)?);
        }
    }
    Ok(files)
}
