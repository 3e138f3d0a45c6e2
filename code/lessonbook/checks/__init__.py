"""Checks over the unexecuted source."""
