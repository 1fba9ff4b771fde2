import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from support.machine import processes, wait_until

collect_ignore = ["project"]


class Soak:
    def __init__(self, project, monkeypatch, open_folder):
        self._open_folder = open_folder
        self.path = project.path
        self.setenv = monkeypatch.setenv
        shutil.copytree(Path(__file__).with_name("project"), self.path, dirs_exist_ok=True)
        # Each browser's folder is noted before its browser starts, whenever the run is killed.
        project.makeconftest("""
            from pytest_cdp.launcher import process

            class Noted(process.ProcessGroup):
                def __init__(self, command, environment):
                    with open("folders", "a") as folders:
                        print(environment["HOME"], file=folders)
                    super().__init__(command, environment)

            process.ProcessGroup = Noted
        """)

    def hand_over(self, user):
        """Move the project out of pytest's temporary folder, which only its owner may enter."""
        self.path = shutil.copytree(self.path, self._open_folder, dirs_exist_ok=True)
        os.chown(self.path, user, -1)
        self.setenv("HOME", str(self.path))
        self.setenv("PYTEST_DEBUG_TEMPROOT", str(self.path))

    def command(self, *options):
        loopback = (
            "--cdp-arg=--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
        )
        # pytest-rerunfailures keeps the traceback of every failure, and all that it refers to.
        return [sys.executable, "-m", "pytest", "-q", "-pno:rerunfailures", loopback, *options]

    @property
    def folders(self):
        return (self.path / "folders").read_text().split()

    def assert_no_process_is_left(self):
        """Each of a browser's processes has its folder as HOME."""
        homes = {f"HOME={folder}".encode() for folder in self.folders}

        def is_ours(pid, line):
            try:
                variables = Path(f"/proc/{pid}/environ").read_bytes().split(b"\0")
            except OSError:
                return False
            return homes.intersection(variables) or any(each in line for each in self.folders)

        wait_until(lambda: not [row for row in processes() if is_ours(row[0], row[2])], 5)

    def assert_no_folder_is_left(self):
        assert [folder for folder in self.folders if os.path.exists(folder)] == []


@pytest.fixture
def soak(project, monkeypatch):
    if not os.path.isdir("/proc/self"):
        pytest.skip("it looks at processes through /proc")
    with tempfile.TemporaryDirectory() as open_folder:
        yield Soak(project, monkeypatch, Path(open_folder))
