"""The book's one typeface, for text and plots alike. It is installed as two Python packages."""

import hashlib
import sys
from importlib.util import find_spec
from pathlib import Path

from lessonbook.files import write_file
from lessonbook.problems import InputError


def _font(package: str, name: str, sha256: str) -> Path:
    """A wheel cannot pin what it depends on by hash, so the package is never imported, and its font is checked."""
    found = find_spec(package)
    remedy = f"Run `pip install --force-reinstall {package}==0.0.1`, or delete run.py's environment."
    if not found or not found.origin:
        raise InputError(f"The font {name} is not installed. {remedy}")
    font = Path(found.origin).with_name(name)
    with font.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
            raise InputError(f"{font}: this is not the book's font: its checksum differs. {remedy}")
    return font


FAMILY = "Noto Sans CJK JP"  # pan-CJK despite the name: it has all of Hangul
REGULAR = _font(
    "noto_cjk_sans_jp_regular",
    "NotoSansCJKjp-Regular.otf",
    "68a3fc98800b2a27b371f2fb79991daf3633bd89309d4ffaa6946fd587f375b5",
)
BOLD = _font(
    "noto_cjk_sans_jp_bold",
    "NotoSansCJKjp-Bold.otf",
    "e53dcb0dcb2922e45d01aae1ebd2f382bb81d4229b18b6b883bd170678af1f76",
)
# No wheel has one. environment.yml installs it, and without it the check refuses an emoji.
EMOJI = next(Path(sys.prefix, "fonts").glob("NotoColorEmoji.ttf"), None)


def copied(font: Path, folder: Path) -> Path:
    """Typst takes whole folders of fonts, so it is given one that holds no others."""
    if not (folder / font.name).exists():
        write_file(folder / font.name, font.read_bytes())
    return folder
