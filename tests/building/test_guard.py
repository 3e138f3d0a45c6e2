"""When the build goes, everything that Quarto started goes too."""

import subprocess
import sys

from lessonbook.run import guard
from support.running import eventually, working_in

# A wrapper over a chain of programs, the last of which keeps starting more.
CHAIN = """
import pathlib, subprocess, sys, time
depth = int(sys.argv[1])
for _ in range(1 if depth else 30):
    program = [__file__, str(depth - 1)] if depth else ["-c", "import time; time.sleep(150)"]
    child = subprocess.Popen([sys.executable, "-S", *program])
    if not depth:
        pathlib.Path("reached").touch()
        time.sleep(0.02)
child.wait()
"""


def test_no_descendant_outlives_the_guard(tmp_path):
    (tmp_path / "chain.py").write_text(CHAIN, encoding="utf-8")
    words = [sys.executable, "-P", guard.__file__, sys.executable, "chain.py", "6"]
    with subprocess.Popen(words, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as guarded:
        eventually((tmp_path / "reached").exists)
        guarded.communicate(timeout=60)  # closes its input, then waits for all who hold its output
    assert guarded.returncode != 0
    eventually(lambda: not working_in(tmp_path))
