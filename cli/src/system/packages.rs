//! What each package manager calls the things we need.

use std::fmt;

/// Something that the system must provide.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Need<'a> {
    /// PHP's headers and command-line binary.
    Php,
    /// A C compiler.
    Compiler,
    /// The library that bindgen parses headers with.
    Libclang,
    /// A program that tests or benchmarks start.
    Program(&'a str),
}

impl<'a> Need<'a> {
    /// The packages that provide it, separated by spaces.
    #[rustfmt::skip]
    pub fn packages(self, manager: Manager) -> &'a str {
        let names = match self {
            // In the order of `Manager`: apt, dnf, apk, pacman, zypper, brew.
            Self::Php => ["php-dev php-cli", "php-devel php-cli", "php-dev php", "php", "php8-devel php8-cli", "php"],
            Self::Compiler => ["gcc libc6-dev", "gcc", "build-base", "gcc", "gcc", "llvm"],
            Self::Libclang => ["libclang-dev", "clang-devel", "clang-dev", "clang", "clang-devel", "llvm"],
            Self::Program("php-fpm") => ["php-fpm", "php-fpm", "php-fpm", "php-fpm", "php8-fpm", "php"],
            Self::Program("php-cgi") => ["php-cgi", "php-cli", "php-cgi", "php-cgi", "php8-fastcgi", "php"],
            Self::Program("cgi-fcgi") => ["libfcgi-bin", "fcgi", "fcgi", "fcgi", "FastCGI", "fcgi"],
            Self::Program(name) => [name; 6],
        };
        names[manager as usize]
    }
}

impl fmt::Display for Need<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Php => "PHP with its headers",
            Self::Compiler => "a C compiler",
            Self::Libclang => "libclang",
            Self::Program(name) => name,
        })
    }
}

/// A system's package manager.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manager {
    /// Debian and Ubuntu.
    Apt,
    /// Fedora and Red Hat.
    Dnf,
    /// Alpine.
    Apk,
    /// Arch.
    Pacman,
    /// SUSE.
    Zypper,
    /// Homebrew.
    Brew,
}

impl Manager {
    /// Each manager with its program. Homebrew is last because on Linux it sits beside the system's own.
    pub const ALL: [(Self, &str); 6] = [
        (Self::Apt, "apt-get"),
        (Self::Dnf, "dnf"),
        (Self::Apk, "apk"),
        (Self::Pacman, "pacman"),
        (Self::Zypper, "zypper"),
        (Self::Brew, "brew"),
    ];

    /// The command that fetches the package lists, where installing does not.
    pub fn refresh(self) -> Option<&'static str> {
        (self == Self::Apt).then_some("apt-get update")
    }

    /// The command that installs, without questions, the packages that follow it.
    pub fn install(self) -> &'static str {
        match self {
            Self::Apt => "env DEBIAN_FRONTEND=noninteractive apt-get install -y",
            Self::Dnf => "dnf install -y",
            Self::Apk => "apk add",
            Self::Pacman => "pacman -S --needed --noconfirm",
            Self::Zypper => "zypper --non-interactive install",
            Self::Brew => "brew install",
        }
    }
}
