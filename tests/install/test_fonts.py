"""However the fonts were installed, other bytes under their names are refused on first use."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from lessonbook import fonts

REPOSITORY = Path(__file__).resolve().parents[2]
PACKAGES = {"noto_cjk_sans_jp_regular": fonts.REGULAR, "noto_cjk_sans_jp_bold": fonts.BOLD}


def use_fonts(folder, package, content):
    (folder / package).mkdir()
    (folder / package / "__init__.py").write_text("print('its code ran')\n", encoding="utf-8")
    (folder / package / PACKAGES[package].name).write_bytes(content)
    path = os.pathsep.join(map(str, (folder, REPOSITORY / "code")))
    command = [sys.executable, "-c", "import lessonbook.fonts"]
    return subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("package", PACKAGES)
def test_another_font_is_refused(tmp_path, package):
    done = use_fonts(tmp_path, package, PACKAGES[package].read_bytes() + b"\0")
    assert f"InputError: {tmp_path / package}" in done.stderr


def test_no_code_of_a_font_package_runs(tmp_path):
    done = use_fonts(tmp_path, "noto_cjk_sans_jp_bold", fonts.BOLD.read_bytes())
    assert (done.returncode, done.stdout) == (0, "")
