"""What the template forms of every rule set are built from."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar

from django import forms
from django.forms.utils import flatatt
from django.http import QueryDict
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign.characters.forms.conduct import conduct_after, conduct_fields
from campaign.encounters.bestiary.queries import AnyTemplate
from campaign.encounters.bestiary.stat_block import span_text
from campaign.writing.fields import BriefField
from rules.bestiary.draws import GROUPS, MOST_WEIGHT, Span
from rules.bestiary.limits import LONGEST_NAME, LONGEST_TEXT, rolling, spanning
from rules.dice import MOST_CHARACTERS

USUAL_SLOTS = 3


class SpanField(forms.Field):
    def __init__(self, label: str, least: int, most: int, help_text: str = "", *, required: bool = False) -> None:
        super().__init__(label=label, help_text=help_text, required=required)
        self.limits = least, most

    def prepare_value(self, value: Any) -> Any:
        return span_text(value) if isinstance(value, tuple) else value

    def to_python(self, value: Any) -> Span | None:
        if not (text := str(value or "").replace("%", "").strip()):
            return None
        if not (found := re.fullmatch(r"([0-9]{1,6})(?:\s*(?:[-–—−]|to)\s*([0-9]{1,6}))?", text)):
            raise forms.ValidationError("Write one figure, or a range such as 2-5.")
        span = int(found[1]), int(found[2] or found[1])
        if fault := next(spanning(str(self.label), span, *self.limits), None):
            raise forms.ValidationError(fault)
        return span


class DiceField(forms.CharField):
    """Dice for one characteristic. With ``may_lack``, "none" is taken too."""

    NONE = "none"

    def __init__(self, name: str, most: int, usual: str, *, may_lack: bool = False) -> None:
        widget = forms.TextInput({"placeholder": usual})
        super().__init__(label=name, max_length=MOST_CHARACTERS, required=False, widget=widget)
        self.name, self.most, self.may_lack = name, most, may_lack

    def clean(self, value: Any) -> str:
        text = str(super().clean(value)).lower()
        lacks = self.may_lack and text == self.NONE
        if text and not lacks and (fault := next(rolling({self.name: text}, [self.name], self.most), None)):
            raise forms.ValidationError(fault)
        return text


def number(label: str, least: int, most: int, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=False, help_text=help_text)


class Picker(forms.Select):
    """The lines of a template repeat a few long lists, so each list's options are drawn once."""

    def __init__(self, options: Iterable[tuple[str, str]]) -> None:
        super().__init__()
        self.listed = tuple(options)

    def use_required_attribute(self, initial: Any) -> bool:
        return bool(self.listed) and not self.listed[0][0]

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        chosen = format_html('<option value="{}"', value or "")
        options = SafeString(_options(self.listed).replace(chosen, chosen + " selected", 1))
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, options)


@lru_cache(maxsize=32)
def _options(listed: tuple[tuple[str, str], ...]) -> SafeString:
    return format_html_join("\n", '<option value="{}">{}</option>', listed)


def pick(label: str, entries: Mapping[str, Any], chosen: Iterable[str], empty: str = "None") -> forms.ChoiceField:
    """A retired entry is offered only where it is chosen already."""
    kept = set(chosen)
    offered = [
        (key, entry.name) for key, entry in entries.items() if key in kept or not getattr(entry, "retired", False)
    ]
    choices = sorted(offered, key=lambda pair: pair[1])
    if empty:
        choices.insert(0, ("", empty))
    # Given a list, Django would go over every option again, though the picker draws its own.
    return forms.ChoiceField(label=label, choices=lambda: choices, required=not empty, widget=Picker(choices))


class Line(forms.Form):
    """One line of a list. A list that has none shows an empty one, to be filled in."""

    title: ClassVar[str]
    hint: ClassVar[str]

    def __init__(self, *args: Any, catalogue: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.catalogue = catalogue
        self.fields.update(self.build())

    def build(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    def chosen(self) -> list[str]:
        return [value for value in self.initial.values() if isinstance(value, str)]

    @staticmethod
    def weight() -> dict[str, forms.Field]:
        field = number("Weight", 1, MOST_WEIGHT)
        field.widget.attrs["placeholder"] = "1"
        return {"weight": field}

    def clean_weight(self) -> int:
        return self.cleaned_data["weight"] or 1


class ArmsLine(Line):
    title = "Weapons"
    hint = "Each foe draws one line. One of weight 3 comes up three times as often as one of weight 1."

    def build(self) -> dict[str, forms.Field]:
        weapons = {key: each for key, each in self.catalogue.weapons.items() if not getattr(each, "natural", False)}
        slots = range(max(USUAL_SLOTS, len(self.chosen())))
        picks = {f"weapon_{n}": pick("With" if n else "Weapon", weapons, self.chosen()) for n in slots}
        return {**picks, **self.weight()}

    @staticmethod
    def initial_of(weapons: Sequence[str], weight: int) -> dict[str, Any]:
        return {f"weapon_{n}": key for n, key in enumerate(weapons)} | {"weight": weight}

    @staticmethod
    def weapons_of(sent: Mapping[str, Any]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key for name, key in sent.items() if name.startswith("weapon_") and key))


class Lines(forms.BaseFormSet[Line]):
    title: str
    hint: str

    def add_fields(self, form: Line, index: int | None) -> None:
        super().add_fields(form, index)
        form.fields["DELETE"].label = "Remove"

    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        kwargs = super().get_form_kwargs(index)
        if index is not None and index >= self.initial_form_count():
            # A line that is new to this form must not start from one that someone else has added meanwhile.
            kwargs["initial"] = None
        return kwargs

    @property
    def kept(self) -> list[dict[str, Any]]:
        return [line.cleaned_data for line in self if line.cleaned_data and not line.cleaned_data["DELETE"]]


class TemplateForm(forms.Form):
    """A rule set's form adds its ``fields``, says which go under each heading, and makes the template of them."""

    sections: ClassVar[dict[str, tuple[str, ...]]]
    notes: ClassVar[dict[str, str]]  # under some of those headings

    name = forms.CharField(max_length=LONGEST_NAME, help_text="Of one of them.")
    plural = forms.CharField(max_length=LONGEST_NAME, required=False, help_text="Only if it is an odd one.")
    group = forms.ChoiceField(label="Listed under", choices=list(GROUPS.items()))
    text = BriefField(label="Description", max_length=LONGEST_TEXT, secrets=True)

    def __init__(self, data: QueryDict | None, like: Any, catalogue: Any) -> None:
        super().__init__(data, initial={name: getattr(like, name) for name in like.__struct_fields__})
        self.like, self.catalogue = like, catalogue
        self.lines: dict[str, Lines] = {}
        self.fields |= conduct_fields(like.conduct)
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def template(self) -> AnyTemplate:
        raise NotImplementedError

    def faults(self) -> Iterable[str]:
        raise NotImplementedError

    def add_lines(self, name: str, line: type[Line], initial: list[dict[str, Any]], most: int) -> None:
        formset: Any = forms.formset_factory(
            line,
            Lines,
            extra=0 if initial else 1,
            can_delete=True,
            max_num=most,
            absolute_max=most + 1,
            validate_max=True,
        )
        self.lines[name] = formset(
            self.data if self.is_bound else None,
            prefix=name,
            initial=initial,
            form_kwargs={"catalogue": self.catalogue},
            error_messages={"too_many_forms": f"This list holds at most {most} lines."},
        )
        self.lines[name].title, self.lines[name].hint = line.title, line.hint

    @property
    def subforms(self) -> list[forms.BaseForm]:
        return [form for lines in self.lines.values() for form in (lines.management_form, *lines)]

    @property
    def together(self) -> dict[str, str]:
        return {lines.title: f"{name}-.*" for name, lines in self.lines.items()}

    def clean(self) -> None:
        if self.errors or not all(lines.is_valid() for lines in self.lines.values()):
            raise forms.ValidationError("Nothing was saved. Mend what is marked below.")
        if faults := list(self.faults()):
            raise forms.ValidationError(faults)

    @property
    def common(self) -> dict[str, Any]:
        sent = {name: self.cleaned_data[name] for name in ("name", "plural", "group", "text", "spells_known")}
        return sent | {"conduct": conduct_after(self.like.conduct, self.cleaned_data)}

    @property
    def parts(self) -> list[dict[str, Any]]:
        return [
            {
                "title": title,
                "note": self.notes.get(title, ""),
                "fields": [self[name] for name in names if name in self.fields],
                "lists": [self.lines[name] for name in names if name in self.lines],
            }
            for title, names in (self.sections | {"In a fight": ("temper", "reserve")}).items()
        ]
