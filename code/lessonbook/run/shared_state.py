"""What a chapter can change in the libraries, and so leave behind for the next chapter in its kernel."""

import calendar
import csv
import decimal
import locale
import logging
import os
import sys
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

_NEVER_RESET = ("timezone", "date.epoch", "figure.max_open_warning", "savefig.directory")  # by `rcdefaults`


def _plot_settings(mpl: Any) -> object:
    defaults = {name: setting for name, setting in dict.items(mpl.rcParamsDefault) if name != "backend"}
    is_inline = "inline" in str(mpl.get_backend(auto_select=False))
    return defaults, [mpl.rcParams[name] for name in _NEVER_RESET], list(mpl.colormaps), is_inline


# By library: the settings that it keeps behind functions, where `Attributes` cannot see them.
_SETTINGS: dict[str, Callable[[Any], object]] = {
    "numpy": lambda np: (np.geterr(), np.geterrcall(), np.getbufsize(), np.get_printoptions()),
    "numpy.random": lambda random: random.get_bit_generator(),
    "pandas": lambda pd: repr(pd.options.d),
    "sklearn": lambda sklearn: sklearn.get_config(),
    "scipy.special": lambda special: special.geterr(),
    "matplotlib": _plot_settings,
    "matplotlib.colors": lambda colors: dict(colors.get_named_colors_mapping()),
    "matplotlib.font_manager": lambda fonts: {font.fname for font in fonts.fontManager.ttflist},
}
_HAVE_NO_SETTINGS = (
    *("IPython", "charset_normalizer", "cycler", "holidays", "lessonbook", "mlxtend", "mpl_toolkits"),
    *("psutil", "python_calamine", "scipy", "tqdm"),
)

# By the kernel, the recorder, and pyplot's first figure.
_SET_IN_ANY_CHAPTER = (
    *("input", "getpass", "excepthook", "formatwarning"),
    *("backend", "_backend_mod", "draw_if_interactive"),
)
_COMPARED_OR_RESET = ("rcParams", "rcParamsDefault", "backend_registry", "fontManager", "options")
_KEEP_THEIR_OWN_STATE = ("lessonbook", "tqdm")  # in public attributes


def is_known(package: str) -> bool:
    """Whether a change to this library would be seen."""
    return package in sys.stdlib_module_names or package in _SETTINGS or package in _HAVE_NO_SETTINGS


def settings() -> dict[str, object]:
    context, loggers = decimal.getcontext(), logging.root.manager.loggerDict.values()
    return {name: read(sys.modules[name]) for name, read in _SETTINGS.items() if name in sys.modules} | {
        "environment": dict(os.environ),
        "folder": Path.cwd(),
        "path": list(sys.path),
        "limits": (sys.getrecursionlimit(), sys.get_int_max_str_digits(), csv.field_size_limit()),
        "csv": csv.list_dialects(),
        "warnings": list(warnings.filters),
        "decimal": (context.prec, context.rounding, dict(context.traps)),
        "locale": (locale.setlocale(locale.LC_ALL), calendar.firstweekday()),
        "logging": (
            logging.root.manager.disable,
            list(logging.root.handlers),
            {each.name: each.level for each in (logging.root, *loggers) if getattr(each, "level", 0)},  # type: ignore[union-attr]
        ),
    }


def _contents(holder: object, depth: int = 2) -> list[object]:
    """What a container or a plain object holds, so that a change made in place shows."""
    if isinstance(holder, dict):
        inside = list(dict.values(holder))
    elif isinstance(holder, list | set):
        inside = list(holder)
    else:
        inside = [*_own_attributes(holder).values()]
    return inside + [item for each in inside if depth > 1 and isinstance(each, dict) for item in _contents(each, 1)]


def _own_attributes(holder: object) -> dict[str, object]:
    """Those of code, and of loggers, are caches and documentation."""
    try:
        found = dict(object.__getattribute__(holder, "__dict__"))  # a lazy object must not be woken
    except AttributeError:
        return {}
    is_code = isinstance(holder, type | ModuleType | FunctionType) or "__wrapped__" in found
    return {} if is_code or isinstance(holder, logging.Logger) else found


class Attributes:
    """The attributes of libraries' public modules, classes and objects, as they were when first seen."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[str, Mapping[str, object], dict[str, object]]] = {}
        self._held: dict[int, tuple[str, object, list[object]]] = {}
        self._modules: set[str] = set()

    def remember(self, packages: set[str]) -> None:
        packages = packages.difference(_KEEP_THEIR_OWN_STATE)
        for name in sys.modules.keys() - self._modules:
            package = name.partition(".")[0]
            if package in packages and "._" not in name and isinstance(module := sys.modules[name], ModuleType):
                self._modules.add(name)
                for owner in (module, *(each for each in vars(module).values() if isinstance(each, type))):
                    if id(owner) not in self._seen:
                        self._seen[id(owner)] = (package, vars(owner), dict(vars(owner)))
                if package not in sys.stdlib_module_names:  # whose objects are at work all the time
                    self._remember_objects(package, module)

    def _remember_objects(self, package: str, module: ModuleType) -> None:
        for name, found in vars(module).items():
            if not name.startswith("_") and name not in _COMPARED_OR_RESET and (contents := _contents(found)):
                self._held.setdefault(id(found), (f"{package}: {name}", found, contents))

    def changed(self) -> list[str]:
        absent = object()
        rebound = [
            f"{package}: {name}"
            for package, now, before in self._seen.values()
            for name in now.keys() | before.keys()
            if (new := now.get(name, absent)) is not (old := before.get(name, absent))
            and (not name.startswith("_") or callable(new) or callable(old))  # not the library's own caches
            and name not in _SET_IN_ANY_CHAPTER
            and not (old is absent and _is_loaded_late(new, package))
        ]
        held = self._held.values()
        return rebound + [name for name, found, before in held if [*map(id, _contents(found))] != [*map(id, before)]]


def _is_loaded_late(found: object, package: str) -> bool:
    return isinstance(found, ModuleType) or str(getattr(found, "__module__", "")).partition(".")[0] == package
