from dataclasses import asdict
from decimal import Decimal
from typing import Any

from django import forms

from rosters.files import FileRefused
from rosters.files.limits import MAX_TEXT, check_size
from rosters.files.lines import amount
from rosters.files.unpack import printable
from rosters.source.document import (
    MAX_MODELS,
    MAX_NAME,
    MAX_NOTES,
    MAX_POINTS,
    Details,
    UnitFields,
)
from rosters.source.edits import version_of
from rosters.source.facts import unique
from rulesdata.army_checks import army_rules

MAX_PASTED_UNITS = 200


class ImportForm(forms.Form):
    """Drawn by `rosters/drop_zone.html`, which sets no type filter: phones get those wrong."""

    file = forms.FileField(
        error_messages={
            "required": "Choose a roster file first.",
            "empty": "The file is empty. Export the roster again.",
        }
    )

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        try:
            check_size(file.size or 0)
        except FileRefused as error:
            raise forms.ValidationError(str(error)) from error
        return file


class WordsField(forms.CharField):
    """One line of text, which may have a datalist of suggestions."""

    def __init__(self, *, suggest: str = "", **options: Any) -> None:
        super().__init__(**{"max_length": MAX_NAME, "required": False, **options})
        self.widget.attrs.update({"dir": "auto", "autocomplete": "off"})
        if suggest:
            self.widget.attrs["list"] = suggest

    def to_python(self, value: Any) -> str:
        return " ".join(printable(str(value or "")).split())


class NotesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser counts a line end as one character, and then sends two.
        return printable(str(value or "")).replace("\r\n", "\n").strip()


def _small_number(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=1, max_value=99)


class VersionedForm(forms.Form):
    version = forms.CharField(widget=forms.HiddenInput, required=False)

    def refuse(self, error: Exception, saved: Details | UnitFields | None) -> None:
        """Say why, and keep what was typed. Sent again, it will replace `saved` knowingly."""
        self.add_error(None, str(error))
        typed = {name: self.data.get(name, "") for name in self.fields}
        self.data = {**typed, "version": version_of(saved) if saved else ""}


class DetailsForm(VersionedForm):
    name = WordsField(label="Roster name", required=True)
    points_limit = forms.IntegerField(
        required=False, min_value=1, max_value=MAX_POINTS, help_text="Leave it empty for no limit."
    )
    faction = WordsField()
    allegiance = WordsField(suggest="allegiances")

    @classmethod
    def showing(cls, details: Details) -> "DetailsForm":
        return cls(initial={**asdict(details), "version": version_of(details)})

    def details(self) -> Details:
        return Details(**{key: each for key, each in self.cleaned_data.items() if key != "version"})


class BriefUnitForm(forms.Form):
    name = WordsField(required=True)
    role = WordsField(suggest="roles")
    points = forms.DecimalField(min_value=0, max_value=MAX_POINTS, decimal_places=2)
    models = forms.IntegerField(required=False, min_value=1, max_value=MAX_MODELS)
    detachment = WordsField(suggest="detachments")
    notes = NotesField(
        required=False, max_length=MAX_NOTES, widget=forms.Textarea({"rows": 2, "dir": "auto"})
    )

    def clean_points(self) -> Decimal:
        points: Decimal = self.cleaned_data["points"]
        return amount(f"{points:.2f}") or points

    def clean_role(self) -> str:
        role: str = self.cleaned_data["role"]
        return next((each for each in army_rules().roles if each.lower() == role.lower()), role)

    def clean_models(self) -> int:
        return self.cleaned_data["models"] or 1

    def unit(self) -> UnitFields:
        known = UnitFields.__dataclass_fields__
        return UnitFields(**{key: each for key, each in self.cleaned_data.items() if key in known})


class UnitForm(BriefUnitForm, VersionedForm):
    wounds = _small_number("Wounds each")
    type_line = WordsField(
        label="Type", suggest="types", max_length=300, help_text="Such as Infantry (Heavy)."
    )
    bulky = _small_number("Bulky (X)")
    line = _small_number("Line (X)")
    keywords = WordsField(
        max_length=500,
        help_text="Rules of the unit and its weapons, with commas: Deep Strike, Blast, Template.",
    )

    @classmethod
    def showing(cls, unit: UnitFields) -> "UnitForm":
        keywords = ", ".join(unit.keywords)
        return cls(initial={**asdict(unit), "keywords": keywords, "version": version_of(unit)})

    def clean_keywords(self) -> tuple[str, ...]:
        return unique(self.cleaned_data["keywords"].split(","))


class PasteForm(forms.Form):
    text = forms.CharField(
        label="Your list",
        max_length=MAX_TEXT,
        strip=False,
        widget=forms.Textarea({"rows": 14, "spellcheck": "false", "dir": "auto"}),
        error_messages={"required": "Paste or type a list first."},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A browser would cut a longer paste short without a word.
        del self.fields["text"].widget.attrs["maxlength"]


class PastedUnitForm(BriefUnitForm):
    DELETE = forms.BooleanField(label="Leave out", required=False)

    @property
    def is_kept(self) -> bool:
        return bool(self.cleaned_data) and not self.cleaned_data.get("DELETE")


class BasePastedUnits(forms.BaseFormSet):  # type: ignore[type-arg]
    def add_fields(self, form: forms.Form, index: int | None) -> None:
        """The row brings its own DELETE field, with its own label."""


PastedUnits = forms.formset_factory(
    PastedUnitForm,
    BasePastedUnits,
    extra=0,
    can_delete=True,
    max_num=MAX_PASTED_UNITS,
    absolute_max=MAX_PASTED_UNITS,
    validate_max=True,
)


class WaiverForm(forms.Form):
    version = forms.CharField()
    note = WordsField(max_length=300)
