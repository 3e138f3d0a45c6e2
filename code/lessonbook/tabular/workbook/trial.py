"""The extents of an XLS, XLSB or ODS file. Only loading it tells them, so a process that can be stopped loads it."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from lessonbook.problems import InputError
from lessonbook.tabular.workbook.extent import Extent

SECONDS = 60
BYTES_A_CELL = 160  # calamine takes 32, and copies a sheet twice
_LOADER = Path(__file__).with_name("trial_loader.py")


def extents_by_trial(path: Path, content: bytes, most_cells: int) -> dict[str, Extent]:
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as answer:
        given.write(content)
        given.seek(0)
        command = [sys.executable, "-P", str(_LOADER), str(most_cells)]
        with subprocess.Popen(command, stdin=given, stdout=answer, stderr=subprocess.DEVNULL) as loader:
            _watch(loader, most_cells * BYTES_A_CELL)
        if loader.returncode:
            raise InputError(
                f"{path}: cannot be loaded in {most_cells * BYTES_A_CELL / 1e9:.1f} GB and {SECONDS} seconds. "
                "Unless it is damaged, a sheet has a value far outside its table, where Ctrl+End leads. "
                "Delete it, or save the file as XLSX to be told the sheet and the cell."
            )
        answer.seek(0)
        return {sheet: Extent(*map(tuple, cells)) for sheet, cells in json.load(answer).items()}


def _watch(loader: subprocess.Popen[bytes], most_bytes: int) -> None:
    """Returns when the loader has ended, by itself or not."""
    deadline, processes = time.monotonic() + SECONDS, list[psutil.Process]()
    try:
        while loader.poll() is None and time.monotonic() < deadline:
            with suppress(psutil.NoSuchProcess):
                # On Windows, the python.exe of a virtual environment starts the real one.
                processes = psutil.Process(loader.pid).children()
                if sum(each.memory_info().rss for each in [psutil.Process(loader.pid), *processes]) > most_bytes:
                    break
            time.sleep(0.01)
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        loader.kill()
