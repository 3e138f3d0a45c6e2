"""Runs a program, and ends it and its children when the build goes away, even if the build is killed.

Run as a script. The build holds this process's standard input open; the system closes it when the build dies.
"""

import contextlib
import os
import subprocess
import sys
import threading


def _end_with_the_build() -> None:
    os.read(sys.stdin.fileno(), 1)
    import psutil

    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            child.kill()


if __name__ == "__main__":
    program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    threading.Thread(target=_end_with_the_build, daemon=True).start()
    sys.exit(program.wait())
