"""Entry point for `python -m lessonbook`."""

import sys

from lessonbook.cli import launch

sys.exit(launch())
