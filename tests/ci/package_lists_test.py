"""How ci/common.sh installs packages, on a machine whose package tools are stand-ins."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

CI = Path(__file__).resolve().parents[2] / "ci"
LINES = (CI / "packages/build.txt").read_text().splitlines()
BUILD = [line.split()[0] for line in LINES if not line.startswith("#")]


class InstallPackages(unittest.TestCase):
    def install(self, database, user, tools=()):
        """Returns the finished shell, and the calls of apt-get and sudo that it made."""
        path = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for tool in "dirname env grep nproc realpath sed tr".split():
            (path / tool).symlink_to(shutil.which(tool))
        calls = path / "calls"
        calls.touch()
        scripts = {"dpkg-query": "echo '" + "\n".join(database) + "'", "id": f"echo {user}"}
        scripts |= {tool: f'echo {tool} "$@" >> {calls}' for tool in ("apt-get", *tools)}
        for tool, script in scripts.items():
            (path / tool).write_text(f"#!/bin/sh\n{script}\n")
            (path / tool).chmod(0o755)
        command = [shutil.which("bash"), "-c", 'source "$0"; install_packages build']
        shell = subprocess.run(
            [*command, CI / "common.sh"],
            env={"PATH": str(path)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        self.assertEqual(shell.stdout, "")
        return shell, calls.read_text().splitlines()

    def without(self, *missing):
        return [f"installed {name} " for name in BUILD if name not in missing]

    def test_does_nothing_when_all_is_installed_or_provided(self):
        database = [*self.without("pkg-config"), "installed pkgconf other, pkg-config (= 1.8)"]
        shell, calls = self.install(database, user=1000)
        self.assertEqual((shell.returncode, shell.stderr, calls), (0, "", []))

    def test_root_installs_only_what_is_missing_and_says_so(self):
        database = [*self.without("g++", "libtbb-dev"), "config-files libtbb-dev "]
        shell, calls = self.install(database, user=0)
        self.assertIn("missing packages: g++ libtbb-dev\n", shell.stderr)
        self.assertRegex(calls[0], "^apt-get .* update$")
        self.assertRegex(calls[1], r"^apt-get .*--no-install-recommends g\+\+ libtbb-dev$")

    def test_another_user_goes_through_sudo(self):
        shell, calls = self.install(self.without("cmake"), user=1000, tools=["sudo"])
        self.assertEqual(shell.returncode, 0)
        self.assertRegex(calls[1], "^sudo .*apt-get .* cmake$")

    def test_without_sudo_it_gives_the_command_for_root(self):
        shell, calls = self.install(self.without("cmake"), user=1000)
        self.assertEqual((shell.returncode, calls), (2, []))
        self.assertIn("apt-get install cmake\n", shell.stderr)


unittest.main()
