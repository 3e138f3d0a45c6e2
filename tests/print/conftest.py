from support.printed import edition

__all__ = ["edition"]
