"""Runs a program, and ends it and its children when the build goes away, even if the build is killed.

Run as a script. The build holds this process's standard input open; the system closes it when the build dies.
"""

import contextlib
import os
import subprocess
import sys
import threading


def kill_tree(process: subprocess.Popen[bytes]) -> None:
    """Each is stopped before its children are listed. Otherwise one that it starts meanwhile would be missed."""
    import psutil

    if process.returncode is not None:  # its number may be another's by now
        return
    tree: list[psutil.Process] = []
    with contextlib.suppress(psutil.Error):
        tree.append(psutil.Process(process.pid))
    for member in tree:
        with contextlib.suppress(psutil.Error):
            member.suspend()
            tree += member.children()
    for member in reversed(tree):  # the first goes last, so whoever waits for it knows that all are gone
        with contextlib.suppress(psutil.Error):
            member.kill()


def _end_with_the_build(program: subprocess.Popen[bytes], killing: threading.Lock) -> None:
    os.read(sys.stdin.fileno(), 1)
    with killing:
        kill_tree(program)


def _guard(command: list[str]) -> int:
    program, killing = subprocess.Popen(command, stdin=subprocess.DEVNULL), threading.Lock()
    threading.Thread(target=_end_with_the_build, args=(program, killing), daemon=True).start()
    status = program.wait()
    with killing:  # leaving would stop that thread half way
        return status


if __name__ == "__main__":
    sys.exit(_guard(sys.argv[1:]))
