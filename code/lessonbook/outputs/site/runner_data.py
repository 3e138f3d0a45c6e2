"""What the page needs in order to run the code boxes: their code, their data and where Python is."""

import base64
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

from lessonbook.ledger.records import Ledger
from lessonbook.problems import InputError
from lessonbook.project import CONFIG, Project

USUAL_ADDRESS = "https://cdn.jsdelivr.net/pyodide/v0.27.7/full/"
COPY = "site_libs/pyodide/"


def _copy_if_changed(source: str, target: str) -> None:
    new, old = Path(source).stat(), Path(target).stat() if Path(target).is_file() else None
    if not old or (old.st_size, old.st_mtime_ns) != (new.st_size, new.st_mtime_ns):
        shutil.copy2(source, target)


def _python_address(site: Path, project: Project) -> str:
    """An address, or a path from the site's root to a copy of the folder that the setting names."""
    setting: str = project.settings.get("pyodide", USUAL_ADDRESS)
    if setting.startswith(("https://", "http://")):
        return setting.removesuffix("pyodide.js").rstrip("/") + "/"
    if not (project.root / setting / "pyodide.js").is_file():
        raise InputError(
            f"{CONFIG}: `lessonbook: pyodide:` must be an address that starts with https:// or http://, "
            f"or a folder that holds pyodide.js. {setting!r} is neither."
        )
    shutil.copytree(project.root / setting, site / COPY, copy_function=_copy_if_changed, dirs_exist_ok=True)
    return COPY


def runner_data(site: Path, project: Project, ledger: Ledger, pages: dict[str, str]) -> dict[str, Any]:
    """Boxes that are on no page, such as the teacher's, are left out unless one that is needs them."""
    shown = [box for box in ledger.runnables if any(f'<div id="{box.id}"' in page for page in pages.values())]
    wanted = {name for box in shown for name in (box.id, *box.needs)}
    files = sorted({file for box in shown for file in box.files})
    return {
        "python": _python_address(site, project),
        "boxes": {box.id: asdict(box) for box in ledger.runnables if box.id in wanted},
        "files": {file: base64.b64encode((project.root / file).read_bytes()).decode("ascii") for file in files},
    }
