"""The list boxes of a declaration."""

from collections.abc import Sequence
from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.safestring import SafeString

Choices = Sequence[tuple[str, "str | Choices"]]
"""Each is a value and its label, or the name of a group and its members."""


class Pick(forms.Widget):
    """It uses no template, since one step may draw thirty of these, and Django's own is several times slower."""

    choices: Choices = ()

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        attributes = flatatt({"name": name, **self.build_attrs(self.attrs, attrs)})
        return SafeString(f"<select{attributes}>{_options(self.choices, value or '')}</select>")


def _options(choices: Choices, chosen: str) -> str:
    tags = []
    for value, label in choices:
        if isinstance(label, str):
            selected = " selected" if value == chosen else ""
            tags.append(f'<option value="{escape(value)}"{selected}>{escape(label)}</option>')
        else:
            tags.append(f'<optgroup label="{escape(value)}">{_options(label, chosen)}</optgroup>')
    return "".join(tags)
