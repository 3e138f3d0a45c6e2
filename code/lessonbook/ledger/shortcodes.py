"""`{{< var name >}}` and `{{< meta name >}}`, filled in before anything reads the text."""

import re
from dataclasses import dataclass
from typing import Any

from lessonbook.project import Project, parse_yaml, read_source

VARIABLES = "_variables.yml"
SHORTCODE = re.compile(r"""(?<!\{)\{\{<\s*(var|meta)\s+["']?([^\s"'>]+)["']?\s*>\}\}""")


@dataclass(frozen=True)
class Shortcodes:
    known: dict[str, dict[str, Any]]  # by shortcode

    def _text(self, shortcode: re.Match[str]) -> str:
        found: Any = self.known.get(shortcode[1])
        for step in shortcode[2].split("."):
            if isinstance(found, list):
                found = {str(place): item for place, item in enumerate(found, 1)}
            found = found.get(step) if isinstance(found, dict) else None
        is_text = found is not None and not isinstance(found, dict | list) and "{python}" not in str(found)
        return " ".join(str(found).split()) if is_text else shortcode[0]

    def fill(self, text: str) -> str:
        """One that names no text is left, for the check to find."""
        return SHORTCODE.sub(self._text, text)


def shortcodes(project: Project, metadata: dict[str, Any]) -> Shortcodes:
    text = read_source(project.root, VARIABLES) if (project.root / VARIABLES).is_file() else ""
    return Shortcodes({"var": parse_yaml(text, VARIABLES), "meta": metadata})
