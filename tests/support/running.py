"""Commands that are watched, or interrupted, while they run."""

import contextlib
import signal
import subprocess
import time

import psutil

from support.books import command, environment


class _Command(subprocess.Popen):
    def __exit__(self, kind, *error):
        if kind:  # a failed test must not wait for it
            self.kill()
        super().__exit__(kind, *error)


def start(book, *arguments, **options):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it, and hands that on
    return _Command(
        command(*arguments),
        cwd=book,
        env=environment(book),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        **options,
    )


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def working_in(book):
    found = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            if process.cwd().startswith(str(book)) and process.status() != psutil.STATUS_ZOMBIE:
                found.append(" ".join(process.cmdline()))
    return found


class Gate:
    """Code that waits until it is released, so that a build is sure to be caught at that point."""

    def __init__(self, folder):
        self.reached, self.release = folder / "reached", folder / "release"
        reached, release = str(self.reached), str(self.release)
        self.python = (
            f"Path({reached!r}).touch()\nwhile not Path({release!r}).exists(): __import__('time').sleep(0.05)\n"
        )
        self.lua = f"io.open([[{reached}]], 'w'):close()\nwhile not io.open([[{release}]]) do end\n"
