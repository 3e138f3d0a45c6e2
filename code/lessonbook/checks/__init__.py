"""Checks of the unexecuted source, where a typed number can still be told from a computed one."""
