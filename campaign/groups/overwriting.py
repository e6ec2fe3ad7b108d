"""Keeps a form that saves a whole thing from silently undoing what someone saved while it was open."""

from zlib import crc32

import msgspec
from django import forms
from django.utils.text import get_text_list

FIELD = "opened"


def may_save(form: forms.Form) -> bool:
    """Use it for ``is_valid``. It adds a hidden field, which marks the ``initial`` values that the form was drawn from.

    A clash is refused once, with all that was typed kept. The form then carries the new marks, so saving again works.
    """
    marks = {name: _mark(value) for name, value in form.initial.items()}
    if form.is_valid() and (clashes := _clashes(form, marks)):
        form.add_error(
            None,
            f"Someone changed {get_text_list(list(clashes), 'and')} while you had this open. "
            "Save again to put yours in place of theirs, or open it afresh to start from theirs.",
        )
    elif form.errors:
        # He has not been warned yet, so the marks that he came with still count.
        marks = _opened(form) or marks
    carried = msgspec.json.encode(marks).decode()
    form.fields[FIELD] = forms.CharField(widget=forms.HiddenInput, required=False, initial=carried)
    if form.is_bound:
        data = form.data.copy()  # type: ignore[attr-defined]
        data[FIELD] = carried
        form.data = data
    return form.is_valid()


def _mark(value: object) -> int:
    return crc32(msgspec.json.encode(value, order="deterministic", enc_hook=str))


def _opened(form: forms.Form) -> dict[str, int]:
    try:
        return msgspec.json.decode(form.data.get(FIELD, ""), type=dict[str, int])
    except msgspec.DecodeError:
        return {}


def _clashes(form: forms.Form, marks: dict[str, int]) -> list[str]:
    """A field that was sent as it now stands is no clash, whoever made it so."""
    if not (opened := _opened(form)):
        return []
    moved = [name for name, mark in marks.items() if opened.get(name) != mark]
    labels = [f"“{form[name].label}”" for name in moved if name in form.changed_data]
    return list(dict.fromkeys(labels)) or ["this"] * any(name not in form.fields for name in moved)
