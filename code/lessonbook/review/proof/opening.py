"""Which files are proofs, and what to ask for when one cannot be read."""

import zlib
from pathlib import Path
lazy from zipfile import BadZipFile

lazy from lxml.etree import XMLSyntaxError

from lessonbook.problems import InputError
from lessonbook.review.proof.pages import Extracted
lazy from lessonbook.review.proof.office import read_office
lazy from lessonbook.review.proof.pdf import read_pdf

MOST_BYTES = 500 * 2**20
MOST_CHARACTERS = 3_000_000
_EXPORT = "Ask for a PDF exported from the layout program, with its text as text and not as outlines."
_SAVE_AS = {
    ".hwp": "is 한글's old binary format. Ask for it saved as HWPX (파일 > 다른 이름으로 저장하기), or as PDF.",
    ".doc": "is Word's old binary format. Ask for it saved as DOCX, or as PDF.",
    **dict.fromkeys((".indd", ".idml", ".odt", ".rtf", ".epub"), "is not read. Ask for it as PDF, DOCX or HWPX."),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".tif", ".tiff"), f"is a picture, and has no text. {_EXPORT}"),
}
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")


def is_proof(path: Path) -> bool:
    return path.suffix.lower() in (".pdf", ".docx", ".docm", ".hwpx", *_SAVE_AS)


def _why_not(path: Path, head: bytes) -> str:
    """A file is often renamed instead of converted."""
    if head.startswith(_COMPOUND_FILE):
        content = path.read_bytes()
        if "EncryptedPackage".encode("utf-16-le") in content:
            return "is encrypted. Ask for a copy saved without a password or DRM."
        return _SAVE_AS[".hwp" if b"HWP Document File" in content or "hwp" in path.suffix.lower() else ".doc"]
    unknown = f"is no {path.suffix[1:].upper()} file inside: it is damaged, or encrypted by DRM. Ask for a plain copy."
    return _SAVE_AS.get(path.suffix.lower(), unknown) if head else "is empty. Ask for it again."


def _read(path: Path) -> Extracted:
    with path.open("rb") as file:
        head = file.read(1024)
    if head.startswith(b"PK") and path.suffix.lower() not in (".idml", ".odt", ".epub"):
        try:
            return read_office(path)
        except (BadZipFile, zlib.error, EOFError, NotImplementedError, XMLSyntaxError) as error:
            raise InputError(f"{path}: is damaged, or was not copied whole ({error}). Ask for it again.") from None
    if b"%PDF-" in head:
        return read_pdf(path)
    raise InputError(f"{path}: {_why_not(path, head)}")


def read_proof(path: Path) -> Extracted:
    if (size := path.stat().st_size) > MOST_BYTES:
        limit = f"over the limit of {MOST_BYTES >> 20} MB"
        raise InputError(f"{path}: is {size >> 20:,} MB, {limit}. Ask for it by chapter, or with smaller pictures.")
    extracted = _read(path)
    if (count := sum(len(line.text) for line in extracted.lines)) > MOST_CHARACTERS:
        raise InputError(f"{path}: has {count:,} characters, over the limit of {MOST_CHARACTERS:,}. Split it.")
    if all(line.in_margin for line in extracted.lines):
        raise InputError(f"{path}: has no text, so it may be a scan. {_EXPORT}")
    return extracted
