//! Puts the line that loads an extension where its PHP will read it, and takes it out again.

use std::path::{Path, PathBuf};
use std::{fs, path};

use anyhow::{Result, bail, ensure};
use cargo_howdah::files;

use super::journal::Journal;
use super::library::Library;
use super::same_file;
use crate::ini::{self, Config, Ini};

/// Late enough to follow the extensions that come with PHP.
const PRIORITY: u8 = 50;

/// The ini files that concern one extension.
pub struct Files<'a> {
    name: &'a str,
    library: &'a Library,
    /// Those that may load it already.
    read: Vec<PathBuf>,
    /// Where its line goes if none does.
    home: PathBuf,
    /// On Debian, the `conf.d` of each SAPI, where a link to `home` turns it on.
    linked_from: Vec<PathBuf>,
    config: &'a Config,
}

impl<'a> Files<'a> {
    /// The files of `config`, or only `chosen`.
    pub fn new(
        name: &'a str,
        library: &'a Library,
        config: &'a Config,
        chosen: Option<&Path>,
    ) -> Result<Self> {
        if let Some(file) = chosen {
            let home = path::absolute(file)?;
            let has_folder = home.parent().is_some_and(Path::is_dir);
            ensure!(has_folder, "the folder of {} does not exist: correct `--ini`", home.display());
            let read = home.exists().then(|| home.clone()).into_iter().collect();
            return Ok(Self { name, library, read, home, linked_from: Vec::new(), config });
        }
        let mut files = Self {
            name,
            library,
            read: config.files(),
            home: config.main.clone(),
            linked_from: Vec::new(),
            config,
        };
        let Some(scanned) = config.scanned.last() else { return Ok(files) };
        files.home = scanned.join(files.entry());

        let root = scanned.parent().and_then(Path::parent).filter(|_| scanned.ends_with("conf.d"));
        if let Some(root) = root.filter(|root| root.join("mods-available").is_dir()) {
            files.home = root.join(format!("mods-available/{name}.ini"));
            let sapis = files::list(root)?.into_iter().map(|sapi| sapi.join("conf.d"));
            files.linked_from = sapis.filter(|folder| folder.is_dir()).collect();
        }
        Ok(files)
    }

    /// Adds the files that the command line does not read, as far as they can be found.
    pub fn with_other_sapis(mut self) -> Self {
        let mut found: Vec<_> = self.linked_from.iter().flat_map(|folder| files_of_sapi(folder)).collect();
        // A SAPI prefers `php-SAPI.ini` to `php.ini`.
        let sapis = ["php", "php-fpm-fcgi", "php-cgi-fcgi", "php-apache2handler"];
        found.extend(sapis.map(|name| self.config.main.with_file_name(format!("{name}.ini"))));
        self.read.extend(found.into_iter().chain(self.library.named_inis()));
        self
    }

    /// Fails if a line that [`enable`](Self::enable) would replace loads another extension of the same name.
    pub fn ensure_no_rival(&self) -> Result<()> {
        for (file, ini) in self.loading_or_home()? {
            if let Some(other) =
                ini.libraries(self.name).iter().find(|value| !self.library.may_replace(value))
            {
                bail!(
                    "{} loads `{other}`, which is missing or not made with Howdah: rename your crate, or add \
                     `--force` to replace that line",
                    file.display()
                );
            }
        }
        Ok(())
    }

    /// The files that load the installed library.
    pub fn users(&self) -> Result<Vec<PathBuf>> {
        let uses = |ini: &Ini| ini.libraries(self.name).iter().any(|value| self.library.is_meant_by(value));
        Ok(self.loading_or_home()?.into_iter().filter(|(_, ini)| uses(ini)).map(|(file, _)| file).collect())
    }

    /// Makes `directive` the only line that loads the extension. Another SAPI keeps a line of its own.
    pub fn enable(&self, directive: &str, journal: &mut Journal) -> Result<()> {
        let mut loading = self.loading(&self.read)?;
        // On Debian our file serves the other SAPIs too, so it is unlinked and never emptied.
        loading.retain(|(file, _)| self.linked_from.is_empty() || !same_file(file, &self.home));
        for (index, (file, ini)) in loading.iter_mut().enumerate() {
            if index == 0 {
                ini.enable(self.name, directive);
            } else {
                ini.disable(self.name, |_| true);
            }
            journal.write(file, &ini.text())?;
        }

        let needy = self.unlink_where_loaded(journal)?;
        if loading.is_empty() || !needy.is_empty() {
            let (file, mut ini) = match self.home.canonicalize() {
                Ok(file) => (file, Ini::new(&ini::read(&self.home)?)),
                Err(_) => (self.home.clone(), Ini::new(header().as_bytes())),
            };
            ini.enable(self.name, directive);
            journal.write(&file, &ini.text())?;
        }
        for folder in needy.into_iter().filter(|folder| links_in(folder, &self.home).is_empty()) {
            journal.link(&folder.join(self.entry()), &self.home)?;
        }
        Ok(())
    }

    /// Takes our file from each of Debian's SAPIs that loads the extension without it. Gives the folders of the rest.
    pub fn unlink_where_loaded(&self, journal: &mut Journal) -> Result<Vec<&Path>> {
        let mut needy = Vec::new();
        for folder in &self.linked_from {
            let Some(own) = self.own_loader(folder) else {
                needy.push(&**folder);
                continue;
            };
            for link in links_in(folder, &self.home) {
                let mut ini = Ini::new(&ini::read(&link)?);
                ini.disable(self.name, |_| true);
                ensure!(
                    ini.text() == header().as_bytes(),
                    "{} and {} would both load `{}`: move your settings out of the second, or leave the line out of \
                     the first",
                    own.display(),
                    link.display(),
                    self.name
                );
                journal.remove(&link)?;
            }
        }
        Ok(needy)
    }

    /// The file other than ours in which the SAPI with this `conf.d` loads the installed library.
    fn own_loader(&self, folder: &Path) -> Option<PathBuf> {
        let is_command_line = self.config.scanned.iter().any(|scanned| scanned == folder);
        let files = if is_command_line { self.read.clone() } else { files_of_sapi(folder) };
        files.into_iter().filter(|file| !same_file(file, &self.home)).find(|file| {
            // Another SAPI's files may be for root's eyes only.
            let libraries = Ini::new(&ini::read(file).unwrap_or_default()).libraries(self.name);
            libraries.iter().any(|value| self.library.is_meant_by(value))
        })
    }

    /// Removes every line that loads the installed library, and our own file if nothing else is in it.
    pub fn disable(&self, journal: &mut Journal) -> Result<()> {
        for (file, mut ini) in self.loading_or_home()? {
            ini.disable(self.name, |value| self.library.is_meant_by(value));
            if ini.text() != header().as_bytes() {
                journal.write(&file, &ini.text())?;
                continue;
            }
            for link in self.linked_from.iter().flat_map(|folder| links_in(folder, &file)) {
                journal.remove(&link)?;
            }
            journal.remove(&file)?;
        }
        Ok(())
    }

    fn loading_or_home(&self) -> Result<Vec<(PathBuf, Ini)>> {
        self.loading(&[&self.read, std::slice::from_ref(&self.home)].concat())
    }

    /// Those of `files` that load the extension, each once and with links followed.
    fn loading(&self, files: &[PathBuf]) -> Result<Vec<(PathBuf, Ini)>> {
        let mut found: Vec<(PathBuf, Ini)> = Vec::new();
        for file in files.iter().filter(|file| file.is_file()) {
            let (file, ini) = (file.canonicalize()?, Ini::new(&ini::read(file)?));
            if ini.loads(self.name) && found.iter().all(|(seen, _)| *seen != file) {
                found.push((file, ini));
            }
        }
        Ok(found)
    }

    fn entry(&self) -> String {
        format!("{PRIORITY}-{}.ini", self.name)
    }
}

/// The start of a file of our own. Debian's `phpenmod` reads the second line.
fn header() -> String {
    format!("; Written by `cargo howdah install`\n; priority={PRIORITY}\n")
}

/// The ini files of the SAPI whose `conf.d` is `folder`.
fn files_of_sapi(folder: &Path) -> Vec<PathBuf> {
    folder.parent().into_iter().chain([folder]).flat_map(ini::files_in).collect()
}

/// The links in `folder` that lead to `file`.
fn links_in(folder: &Path, file: &Path) -> Vec<PathBuf> {
    let leads_there =
        |link: &PathBuf| link.is_symlink() && fs::canonicalize(link).ok() == fs::canonicalize(file).ok();
    files::list(folder).unwrap_or_default().into_iter().filter(leads_there).collect()
}
