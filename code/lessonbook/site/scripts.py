"""The theme's ES modules, and data, as classic scripts: a page opened from a folder may load nothing else."""

import json
import posixpath
import re
from pathlib import Path

_RELATIVE_IMPORT = re.compile(r"""(\bfrom\s*|\bimport\s*\(?\s*)(["'])(\.\.?/[^"']+)\2""")
_START = """
(({ modules }) => {
  window.lessonbook.assets = new URL(".", document.currentScript.src).href;
  const address = (name) => "data:text/javascript;charset=utf-8," + encodeURIComponent(modules[name]);
  const imports = Object.fromEntries(Object.keys(modules).map((name) => [name, address(name)]));
  const add = (type, text) => document.head.append(Object.assign(document.createElement("script"), { type, text }));
  add("importmap", JSON.stringify({ imports }));
  add("module", 'import "theme/main.js"');
})(window.lessonbook);
"""


def as_javascript(value: object) -> str:
    """JSON that is also safe inside a `<script>` element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def data_script(name: str, value: object) -> str:
    return f"window.lessonbook.data.{name}={as_javascript(value)};\n"


def _with_mapped_imports(name: str, source: str) -> str:
    """A `data:` module has no folder, so it must name the others as the import map does."""

    def mapped(found: re.Match[str]) -> str:
        return f'{found[1]}"{posixpath.normpath(posixpath.join(posixpath.dirname(name), found[3]))}"'

    return f"{_RELATIVE_IMPORT.sub(mapped, source)}//# sourceURL={name}"


def bundles(folder: Path) -> dict[str, str]:
    """`site.js`, which starts `main.js`, and `simulators.js`, which only pages with a simulator load before it."""
    modules: dict[bool, dict[str, str]] = {True: {}, False: {}}
    for path in sorted(folder.rglob("*.js")):
        name = f"theme/{path.relative_to(folder).as_posix()}"
        source = _with_mapped_imports(name, path.read_text(encoding="utf-8-sig"))
        modules[name.startswith("theme/simulators/")][name] = source
    simulators, site = (f"Object.assign(window.lessonbook.modules,{as_javascript(modules[key])});" for key in modules)
    return {"simulators.js": simulators, "site.js": site + _START}
