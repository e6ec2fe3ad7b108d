"""Opening what was sent: its limits, what kind of file it is, and its text."""

import codecs
import re
import unicodedata
from itertools import pairwise
from pathlib import PurePath

from charset_normalizer import from_bytes
from msgspec import Struct

from campaign.transfer.importing.inquiry import Inquiry, Where
from campaign.transfer.importing.tables.grids import Grid
from campaign.transfer.importing.tables.workbooks import read_workbook
from rules.refusal import Refused

MOST_BYTES = 5 * 1024 * 1024
TOO_LARGE = "That is over 5 MB, the most that can be imported at once. Split it, and import the parts."

ENCODINGS = {
    "cp1252": "Western, Windows",
    "mac_roman": "Western, Mac",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp850": "Western, DOS",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Chinese",
}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAVE_AS = "Save it as CSV or as an .xlsx workbook, or copy its text and paste that."
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc), or a workbook with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a compressed archive",
}
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")
_FOREIGN_WORD = re.compile(r"[A-Za-z]{0,30}[^\x00-\x7f]+[A-Za-z]{0,30}")
_USUAL_SIGNS = "’‘“”„–—…€£•°×½§«»·\xa0"


class Source(Struct, frozen=True):
    """The bytes of a text, or the sheets of a workbook. ``name`` is empty for what was pasted."""

    name: str = ""
    data: bytes = b""
    sheets: list[Grid] = []

    @property
    def is_spreadsheet(self) -> bool:
        return bool(self.sheets) or PurePath(self.name).suffix.lower() in (".csv", ".tsv")


def open_source(name: str, data: bytes) -> Source:
    """A file is known by what it holds, whatever it is called."""
    if len(data) > MOST_BYTES:
        raise Refused(TOO_LARGE)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return Source(name, sheets=read_workbook(data))
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise Refused(f"That is {kind}, which cannot be read. {_SAVE_AS}")
    start_text = data[:4096].decode(_wide_encoding(data) or "latin-1", "replace")
    if len(_CONTROLS.findall(start_text)) > 2 + len(start_text) // 20:
        raise Refused(f"That is not text or a workbook, so it cannot be read. {_SAVE_AS}")
    if start_text.lstrip("ï»¿ \r\n").lower().startswith(("<?xml", "<!doctype", "<html")):
        raise Refused(f"That is a web page or XML, which cannot be read. {_SAVE_AS}")
    source = Source(name, data)
    if not text_of(source, Inquiry()).strip():
        raise Refused("That is empty: there is nothing in it to import.")
    return source


def text_of(source: Source, inquiry: Inquiry) -> str:
    """With one kind of line end, and without the characters that nobody can see."""
    text = _decode(source.data, inquiry).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _UNSEEN.sub("", text))


def _wide_encoding(data: bytes) -> str:
    if marked := next((name for mark, name in _MARKS.items() if data.startswith(mark)), ""):
        return marked
    start = data[:400]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 3 > 10 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def _decode(data: bytes, inquiry: Inquiry) -> str:
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace")
    if _is_utf8(data):
        return data.decode()
    # The library's own ranking needs more than the few accents of a roster: it takes "Björn" for Czech.
    lines = [(number, line) for number, line in enumerate(data.splitlines(), 1) if not _is_utf8(line)][:50]
    sample = b"\n".join(line[:2000] for _, line in lines)
    liked = [match.encoding for match in from_bytes(sample, cp_isolation=list(ENCODINGS))]
    texts = {name: sample.decode(name, "replace") for name in ("cp1252", "mac_roman", *liked, *ENCODINGS)}
    ranked = sorted(texts, key=lambda name: _oddness(texts[name]))
    words = {name: " ".join(_FOREIGN_WORD.findall(texts[name])[:3])[:40] for name in ranked}
    choices = {name: f"{words[name]} ({ENCODINGS[name]})" for name in ranked}
    asks = "The file does not say how its accents are stored. Which is spelled rightly?"
    chosen = inquiry.ask("encoding", Where(lines[0][0]), words[ranked[0]], asks, choices, ranked[0])
    # A file that was edited on two systems has lines of each kind.
    return "".join(line.decode("utf-8" if _is_utf8(line) else chosen, "replace") for line in data.splitlines(True))


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _oddness(text: str) -> int:
    """How little its words look like anyone's spelling."""
    count = 0
    for word in _FOREIGN_WORD.findall(text):
        foreign = [letter for letter in word if not letter.isascii() and letter not in _USUAL_SIGNS]
        latin = sum(letter < "\u0250" for letter in foreign)
        count += sum(2 * (not letter.isalpha()) + (letter in "šžŠŽŸƒ" or letter > "\uff00") for letter in foreign)
        count += 2 * sum(one.islower() and two.isupper() for one, two in pairwise(word))
        count += 2 * len(re.findall(r"\w[‘„§•]|^[’”]\w{3}", word))
        count += latin if latin > 3 else 0
        count += 2 * (latin < len(foreign) and bool(latin or re.search("[A-Za-z]", word)))
    return count
