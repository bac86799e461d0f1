"""What a theatre's forms for its terms and its rulings are built from."""

from typing import Any, ClassVar

from django import forms

from battles.services.terms import Terms
from rosters.forms import WordsField
from rulesdata.schema import Frozen

LATER = "later"


class BaseTermsForm(forms.Form):
    """A theatre adds fields named as in its `Terms`."""

    UNDECIDED: ClassVar[tuple[str, ...]] = ()
    """The choices that offer LATER, which the terms hold as ""."""

    points_limit = forms.IntegerField(required=False, min_value=1, max_value=100_000)
    name = WordsField(label="Name of the battle", max_length=80)
    date = forms.DateField(required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def __init__(self, data: Any, *, terms: Terms, names: tuple[str, str]) -> None:
        """`names` are the sides', for choices between them."""
        initial = vars(terms) | {key: getattr(terms, key) or LATER for key in self.UNDECIDED}
        super().__init__(data, initial=initial)
        self.binding = [key for key in vars(terms) if key in self.fields and key not in terms.FREE]

    def values(self) -> dict[str, Any]:
        """The fields of the terms that it sets, once it is valid."""
        data = self.cleaned_data
        return data | {key: "" for key in self.UNDECIDED if data[key] == LATER}


class TableTermsForm(BaseTermsForm):
    """For a theatre whose players choose the table's size."""

    SIDES: ClassVar[range]
    """In inches."""

    def __init__(self, data: Any, *, terms: Terms, names: tuple[str, str]) -> None:
        super().__init__(data, terms=terms, names=names)
        self.initial["table_width"], self.initial["table_depth"] = terms.table
        for name, side in (("table_width", "length"), ("table_depth", "width")):
            self.fields[name] = forms.IntegerField(
                label=f"Table {side}, in inches", min_value=self.SIDES[0], max_value=self.SIDES[-1]
            )

    def values(self) -> dict[str, Any]:
        values = super().values()
        sides = values.pop("table_width"), values.pop("table_depth")
        return values | {"table": (max(sides), min(sides))}


class BaseSwitchesForm(forms.Form):
    """Give it `initial=switches.model_dump()`, and read `switches()` once it is valid."""

    model: ClassVar[type[Frozen]]

    def switches(self) -> Any:
        given: dict[str, Any] = self.cleaned_data
        return self.model(**{key: value for key, value in given.items() if value not in (None, "")})


def number(model: type[Frozen], name: str, label: str, help_text: str) -> forms.IntegerField:
    """A switch with the bounds that the model sets, where empty means the default."""
    bounds = model.model_fields[name].metadata
    return forms.IntegerField(
        label=label,
        help_text=help_text,
        required=False,
        min_value=next(each.ge for each in bounds if hasattr(each, "ge")),
        max_value=next(each.le for each in bounds if hasattr(each, "le")),
    )


def tick(label: str, help_text: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def either(label: str, **choices: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label,
        choices=[(value.replace("_", "-"), words) for value, words in choices.items()],
        widget=forms.RadioSelect,
        required=False,
    )
