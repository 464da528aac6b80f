//! Decides how to install what is missing. Nothing here touches the system.

use super::packages::{Manager, Need};

/// What the system offers for installing packages.
pub struct Host {
    /// Its package manager, if it is one we know.
    pub manager: Option<Manager>,
    /// Whether we run as root.
    pub is_root: bool,
    /// Whether `sudo` is installed.
    pub has_sudo: bool,
}

/// A program and its arguments.
pub type Step = Vec<String>;

/// The way to install some packages.
#[derive(Debug, PartialEq)]
pub enum Plan {
    /// We can run these commands.
    Run(Vec<Step>),
    /// Root has to run these commands.
    Ask(Vec<Step>),
    /// We know no command for this system.
    Unknown,
}

/// Chooses the commands that install `missing` on `host`.
pub fn decide(missing: &[Need], host: &Host) -> Plan {
    let Some(manager) = host.manager else { return Plan::Unknown };
    let mut packages: Vec<_> = missing.iter().flat_map(|need| need.packages(manager).split(' ')).collect();
    packages.sort_unstable();
    packages.dedup();

    // Homebrew refuses to run as root.
    let needs_root = !host.is_root && manager != Manager::Brew;
    let sudo = (needs_root && host.has_sudo).then_some("sudo");
    let step = |line: &str| sudo.into_iter().chain(line.split(' ')).map(String::from).collect();
    let install = format!("{} {}", manager.install(), packages.join(" "));
    let steps = manager.refresh().into_iter().chain([install.as_str()]).map(step).collect();
    if needs_root && !host.has_sudo { Plan::Ask(steps) } else { Plan::Run(steps) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn user(manager: Manager) -> Host {
        Host { manager: Some(manager), is_root: false, has_sudo: true }
    }

    fn steps(lines: &[&str]) -> Vec<Step> {
        lines.iter().map(|line| line.split(' ').map(String::from).collect()).collect()
    }

    #[test]
    fn root_installs_only_what_is_missing() {
        let host = Host { is_root: true, ..user(Manager::Dnf) };
        assert_eq!(decide(&[Need::Libclang], &host), Plan::Run(steps(&["dnf install -y clang-devel"])));
    }

    #[test]
    fn a_user_runs_every_step_through_sudo() {
        let install = "sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y php-cli php-dev";
        let expected = steps(&["sudo apt-get update", install]);
        assert_eq!(decide(&[Need::Php], &user(Manager::Apt)), Plan::Run(expected));
    }

    #[test]
    fn a_user_without_sudo_is_given_the_command() {
        let host = Host { has_sudo: false, ..user(Manager::Apk) };
        assert_eq!(decide(&[Need::Compiler], &host), Plan::Ask(steps(&["apk add build-base"])));
    }

    #[test]
    fn homebrew_needs_no_root_and_a_package_is_named_once() {
        let missing = [Need::Php, Need::Libclang, Need::Program("php-fpm")];
        assert_eq!(decide(&missing, &user(Manager::Brew)), Plan::Run(steps(&["brew install llvm php"])));
    }

    #[test]
    fn a_program_is_its_own_package_unless_listed() {
        let missing = [Need::Program("valgrind"), Need::Program("php-fpm")];
        let expected = steps(&["sudo zypper --non-interactive install php8-fpm valgrind"]);
        assert_eq!(decide(&missing, &user(Manager::Zypper)), Plan::Run(expected));
    }

    #[test]
    fn an_unknown_system_gets_no_command() {
        let host = Host { manager: None, is_root: true, has_sudo: true };
        assert_eq!(decide(&[Need::Php], &host), Plan::Unknown);
    }
}
