use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use cargo_howdah::php::Php;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_cargo-howdah");

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub static PHP: LazyLock<Php> =
    LazyLock::new(|| Php::probe(env::var_os("PHP_CONFIG").as_deref().map(Path::new)).unwrap());

/// The real `php-config`, but with each test's own extension folder. All tests use this one, and one target
/// folder, so that Howdah is compiled once.
static MOCK_CONFIG: LazyLock<PathBuf> = LazyLock::new(|| {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("commands-php-config");
    let body = format!(
        "# {}\n[ \"$1\" = --extension-dir ] && echo \"${{TEST_EXTENSION_DIR:?}}\" && exit\nexec '{}' \"$@\"",
        PHP.version,
        PHP.config.display()
    );
    if !fs::read_to_string(&file).is_ok_and(|old| old.contains(&body)) {
        script(&file, &body);
    }
    file
});

pub fn script(file: &Path, body: &str) {
    write(file, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(file, fs::Permissions::from_mode(0o755)).unwrap();
}

pub fn write(file: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, contents).unwrap();
}

pub fn read(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned()
}

/// A folder with an ini folder and an extension folder of its own, so that no test touches the system's.
pub struct Sandbox {
    root: TempDir,
    /// Where commands run.
    pub here: PathBuf,
    pub program: PathBuf,
    pub scan_dir: PathBuf,
    pub target: PathBuf,
}

impl Sandbox {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let (here, scan_dir) = (root.path().join("my code"), root.path().join("scan"));
        for folder in [&here, &scan_dir, &root.path().join("ext")] {
            fs::create_dir(folder).unwrap();
        }
        write(&root.path().join("php.ini"), "");
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("commands");
        Self { root, here, program: PROGRAM.into(), scan_dir, target }
    }

    /// A sandbox whose commands run in a new extension. Each test needs its own `name`.
    pub fn with_crate(name: &str) -> Self {
        let mut sandbox = Self::new();
        sandbox.enter_new(name);
        sandbox
    }

    pub fn enter_new(&mut self, name: &str) {
        self.howdah(&["new", name]).succeeds();
        self.enter(name);
    }

    pub fn enter(&mut self, folder: &str) {
        self.here.push(folder);
        // The same versions as the workspace, which are downloaded already.
        fs::copy(checkout().join("Cargo.lock"), self.here.join("Cargo.lock")).unwrap();
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root.path().join(relative)
    }

    pub fn append(&self, file: &str, text: &str) {
        let file = self.here.join(file);
        write(&file, read(&file) + text);
    }

    pub fn replace(&self, file: &str, old: &str, new: &str) {
        let file = self.here.join(file);
        assert!(read(&file).contains(old), "{old}");
        write(&file, read(&file).replace(old, new));
    }

    pub fn command(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments).current_dir(&self.here).env_remove("RUST_BACKTRACE");
        command.env("CARGO_TARGET_DIR", &self.target).env("CARGO_PROFILE_DEV_DEBUG", "false");
        command.env("CARGO_INCREMENTAL", "0").env("CARGO_TERM_COLOR", "never");
        command.env("PHP_CONFIG", &*MOCK_CONFIG).env("TEST_EXTENSION_DIR", self.path("ext"));
        command.env("PHPRC", self.path("php.ini")).env("PHP_INI_SCAN_DIR", &self.scan_dir);
        command
    }

    pub fn howdah(&self, arguments: &[&str]) -> Run {
        Run::of(self.command(&self.program, &["howdah"]).args(arguments))
    }

    pub fn run(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(program, arguments))
    }

    /// What PHP prints for `code`, with the sandbox's ini files.
    pub fn php(&self, code: &str) -> String {
        self.run(&PHP.binary, &["-r", code]).succeeds().stdout
    }
}

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    /// Standard output, and then standard error.
    pub all: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
        let all = format!("{stdout}{}", String::from_utf8_lossy(&output.stderr));
        Self { code: output.status.code(), stdout, all }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.all);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.all.contains(text), "{text:?} is not in:\n{}", self.all);
        self
    }
}
