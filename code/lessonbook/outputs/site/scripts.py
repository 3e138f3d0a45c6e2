"""The theme's ES modules, and data, as classic scripts: a page opened from a folder may load nothing else."""

import json
import posixpath
import re
from pathlib import Path

from lessonbook.outputs.stage import for_the_theme
from lessonbook.project import Project, read_source

_RELATIVE_IMPORT = re.compile(r"""(\bfrom\s*|\bimport\s*\(?\s*)(["'])(\.\.?/[^"']+)\2""")
_START = """
(({ modules }) => {
  window.lessonbook.assets = new URL(".", document.currentScript.src).href;
  const address = (name) => "data:text/javascript;charset=utf-8," + encodeURIComponent(modules[name]);
  const imports = Object.fromEntries(Object.keys(modules).map((name) => [name, address(name)]));
  const add = (type, text) => document.head.append(Object.assign(document.createElement("script"), { type, text }));
  add("importmap", JSON.stringify({ imports }));
  add("module", 'import "theme/js/main.js"');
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


def _packed(root: Path, folder: str) -> str:
    names = sorted(path.relative_to(root).as_posix() for path in (root / folder).rglob("*.js"))
    modules = {name: _with_mapped_imports(name, read_source(root, name)) for name in names}
    return f"Object.assign(window.lessonbook.modules,{as_javascript(modules)});"


def bundles(project: Project) -> dict[str, str]:
    """`site.js`, which starts `main.js`, and `simulators.js`, which only pages with a simulator load before it."""
    root, folder = project.root, project.simulators
    simulators = f"window.lessonbook.simulators={as_javascript(folder)};{_packed(root, folder)}"
    site, shared = _packed(root, "theme/js"), for_the_theme(project)
    sections = set(re.findall(r"\bsay\(\W+(\w+)", site + simulators))
    shared["words"] = {key: text for key, text in project.words.items() if key.partition(".")[0] in sections}
    site = f"Object.assign(window.lessonbook,{as_javascript(shared)});{site}{_START}"
    return {"simulators.js": simulators, "site.js": site}
