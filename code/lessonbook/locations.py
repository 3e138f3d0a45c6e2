"""Where Quarto can work: in the book's folder, except under some paths on Windows.

There, Quarto's Lua cannot open a file whose path is not ASCII, whether in Quarto's own folder, the folder being
rendered or the temporary one. And conda's Quarto starts from a batch file, which does not quote its own path.
"""

import os
import re
import sys
from pathlib import Path
lazy import ctypes
lazy import hashlib

from lessonbook.problems import InputError
lazy from lessonbook.private_folder import private_folder

WINDOWS = sys.platform == "win32"
_PLAIN = "whose path has only English letters and digits"
_CONDA_TOOLS = {"DENO": "deno", "PANDOC": "pandoc", "ESBUILD": "esbuild", "TYPST": "typst", "DART_SASS": "sass"}


def _is_plain(path: Path | str, also: str = "") -> bool:
    """Not on a server either: a batch file cannot run in such a folder."""
    return bool(re.fullmatch(rf"(?![\\/]{{2}})[\w.~+:\\/{also}-]+", str(path), re.ASCII))


def _can_hold_quarto(folder: Path | str) -> bool:
    return not WINDOWS or _is_plain(folder)


def _can_render_in(folder: Path | str) -> bool:
    return not WINDOWS or _is_plain(folder, also=" ()")


def _system_uses_utf8() -> bool:
    if sys.platform != "win32":
        return False
    return bool(ctypes.windll.kernel32.GetACP() == 65001)


def _lua_fails_in(folder: Path | str) -> bool:
    """Only what is sure to fail is refused, where what merely might is moved."""
    return WINDOWS and not str(folder).isascii() and not _system_uses_utf8()


def _temporary_folder() -> str:
    """The one that Windows gives Quarto."""
    return os.environ.get("TMP") or os.environ.get("TEMP") or str(Path.home())


def _outside(root: Path) -> Path:
    """A folder of this book and this user alone, with a plain path."""
    # Not under AppData: what the Microsoft Store's Python writes there, other programs do not see.
    base = Path.home() / ".lessonbook-work"
    try:
        if not _is_plain(base):
            shared = os.environ.get("PROGRAMDATA", "")
            if not _is_plain(shared):
                raise OSError("neither the user's folder nor ProgramData has a plain path")
            base = private_folder(Path(shared), record=base / "elsewhere.txt")
        folder = base / hashlib.sha256(os.fsencode(os.path.normcase(root))).hexdigest()[:12]
        if not (folder / "book.txt").is_file():
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "book.txt").write_text(f"{root}\n", encoding="utf-8")  # for whoever tidies up
    except OSError as error:
        raise InputError(
            f"{root}: on Windows, Quarto cannot work under this path, and no folder could be made for it elsewhere "
            f"({error}). Move the book to a folder {_PLAIN}, such as C:\\books\\lesson."
        ) from error
    return folder


def _work(root: Path) -> Path:
    return root / ".lessonbook" if _can_render_in(root) else _outside(root)


def environment(root: Path) -> Path:
    """The folder for the environment that run.py makes."""
    return (root if _can_hold_quarto(root) else _outside(root)) / ".conda"


def stages(root: Path) -> Path:
    """The folder for the book's stages."""
    return _work(root) / "products"


def conda_tools(library: Path) -> dict[str, str]:
    """Quarto's variables for the tools that conda put under `library`: the environment, or its Library on Windows."""
    files = {f"QUARTO_{name}": [f"bin/{tool}.exe", f"bin/{tool}"] for name, tool in _CONDA_TOOLS.items()}
    files["QUARTO_DENO_DOM"] = [f"lib/deno_dom.{suffix}" for suffix in ("dll", "dylib", "so")]
    return {name: str(library / file) for name in files for file in files[name] if (library / file).is_file()}


def _is_set_but_absent(variable: str) -> bool:
    return not os.path.exists(os.environ.get(variable) or os.curdir)  # noqa: PTH110 - Path's raises if it may not look


def temporary_variables(root: Path) -> dict[str, str]:
    """Another temporary folder for Quarto, if it cannot use the user's."""
    if _can_render_in(_temporary_folder()):
        return {}
    folder = _work(root) / "temp"
    folder.mkdir(parents=True, exist_ok=True)
    return {"TMP": str(folder), "TEMP": str(folder)}


def quarto_variables(root: Path) -> dict[str, str]:
    """What to add to the environment of each Quarto process that the build starts."""
    library = os.environ.get("QUARTO_CONDA_PREFIX")
    tools = conda_tools(Path(library)) if library else {}
    # `conda activate` names files that do not exist: deno_dom, and under PowerShell Typst too.
    mended = {name: file for name, file in tools.items() if _is_set_but_absent(name)}
    return mended | temporary_variables(root)


def refuse_unusable_quarto(program: Path) -> None:
    """For a Quarto that the user installed."""
    if _lua_fails_in(program) or (WINDOWS and program.suffix.lower() == ".cmd" and " " in str(program)):
        raise InputError(
            f"{program}: on Windows, Quarto cannot run from this path. Use `python run.py`, which brings its own, "
            f"or install Quarto or the conda environment in a folder {_PLAIN}."
        )


def refuse_unusable_folder(root: Path) -> None:
    """For plain `quarto render`, which works in the book's own folder."""
    if _lua_fails_in(root):
        raise InputError(
            f"{root}: on Windows, Quarto cannot render in this folder. Use `python run.py build` or `preview`, "
            f"which render elsewhere, or move the book to a folder {_PLAIN}, such as C:\\books\\lesson."
        )
    refuse_unusable_quarto(Path(os.environ.get("QUARTO_SHARE_PATH", "")))
    if _lua_fails_in(_temporary_folder()):
        raise InputError(
            f"{_temporary_folder()}: on Windows, Quarto cannot use this temporary folder. "
            f"Use `python run.py exec quarto`, or set TMP to a folder {_PLAIN}."
        )
