"""The architecture page, and the files that it gives as examples."""

import re

from support.books import REPO

PAGE = (REPO / "docs/architecture.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"^```\w+ file=(\S+)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))
