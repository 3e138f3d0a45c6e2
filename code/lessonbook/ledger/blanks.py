"""Leaving a word out of students' code. The Lua filter runs this file, so it imports nothing of the engine."""

import json
import re
import sys

BLANK = "____"


def blanked(code: str, word: str, gap: str = BLANK) -> str:
    return re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", gap, code) if word else code


if __name__ == "__main__":
    sys.stdout.buffer.write(blanked(*json.load(sys.stdin.buffer)).encode("utf-8"))
