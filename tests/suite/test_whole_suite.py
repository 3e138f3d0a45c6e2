"""The guard that every test runs, tried on a suite of its own."""

import os
import subprocess
import sys

import pytest

from support.books import REPO, write
from support.whole_suite import NO_SHARED

PASSES = "def test_it():\n    assert 1\n"
SKIPS = "import pytest\n\ndef test_it():\n    pytest.skip({!r})\n"


def suite(folder, files, *options):
    for file, text in (files | {"tests/test_fine.py": PASSES, "pytest.ini": "[pytest]\ntestpaths = tests\n"}).items():
        write(folder, file, text)
    variables = {name: text for name, text in os.environ.items() if not name.startswith("PYTEST_")}
    variables |= {"CI": "true", "PYTHONPATH": str(REPO / "tests"), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    words = [sys.executable, "-m", "pytest", "-p", "support.whole_suite", *options]
    return subprocess.run(words, cwd=folder, env=variables, capture_output=True, encoding="utf-8", errors="replace")


@pytest.mark.parametrize("options", [(), ("-p", "xdist", "-n", "1")], ids=["alone", "on a worker"])
def test_a_file_that_is_passed_over_and_a_skip_fail_the_run(tmp_path, options):
    files = {
        "tests/build/test_hidden.py": PASSES,
        "tests/misnamed.py": PASSES,
        "tests/test_skips.py": SKIPS.format("no browser"),
        "tests/test_whole_file.py": "import pytest\npytest.importorskip('absent_library')\n" + PASSES,
    }
    done = suite(tmp_path, files, *options)
    assert done.returncode == 1
    assert [file for file in files if f"FAILED {file}" not in done.stdout] == []


def test_the_shared_data_may_be_absent_and_a_file_may_be_run_by_name(tmp_path):
    assert suite(tmp_path, {"tests/test_skips.py": SKIPS.format(NO_SHARED)}).returncode == 0
    assert suite(tmp_path, {}, "tests/test_fine.py").returncode == 0
