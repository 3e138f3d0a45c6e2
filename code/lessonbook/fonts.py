"""The book's one typeface, for text and plots alike. It is installed as two Python packages."""

from importlib.resources import files
from pathlib import Path

FAMILY = "Noto Sans CJK JP"  # pan-CJK despite the name: it has all of Hangul
REGULAR = Path(str(files("noto_cjk_sans_jp_regular"))) / "NotoSansCJKjp-Regular.otf"
BOLD = Path(str(files("noto_cjk_sans_jp_bold"))) / "NotoSansCJKjp-Bold.otf"
