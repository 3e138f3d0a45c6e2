"""Windows, as far as the choice of folders can tell."""

import platform

import pytest

from lessonbook import locations, private_folder


class Windows:
    def __init__(self, drive, monkeypatch):
        self.drive, self._monkeypatch = drive, monkeypatch
        self.shared = drive / "ProgramData"
        self.shared.mkdir()
        self.commands = []
        monkeypatch.setenv("PROGRAMDATA", str(self.shared))
        monkeypatch.setattr(locations, "WINDOWS", True)
        monkeypatch.setattr(platform, "machine", lambda: "AMD64")
        monkeypatch.setattr(locations, "_system_uses_utf8", lambda: False)
        monkeypatch.setattr(private_folder, "_run_system_program", self._run)
        self.log_in("kim")

    def _run(self, *command):
        self.commands.append(command)
        return '"pc\\홍길동","S-1-5-21-7-1001"\r\n'.encode("cp949")

    def log_in(self, user):
        self.home = self.drive / "Users" / user
        for name in ("HOME", "USERPROFILE"):
            self._monkeypatch.setenv(name, str(self.home))
        for name in ("TMP", "TEMP"):
            self._monkeypatch.setenv(name, str(self.home / "AppData/Local/Temp"))


@pytest.fixture
def windows(tmp_path, monkeypatch):
    return Windows(tmp_path, monkeypatch)
