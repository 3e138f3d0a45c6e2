"""Entry point for `python -m lessonbook`."""

import sys

from lessonbook.cli import main

sys.exit(main())
