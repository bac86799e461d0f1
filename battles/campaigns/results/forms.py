from typing import Any

from django import forms

from battles.campaigns.results.tables import Table
from battles.forms import ResultForm
from rosters.forms import WordsField

REASON_LENGTH = 300


class RulingForm(ResultForm):
    reason = WordsField(
        label="Reason", max_length=REASON_LENGTH, help_text="The chronicle shows it."
    )


class RowForm(ResultForm):
    """One table on the round's screen. `was` is how the row stood when it was drawn."""

    reason = WordsField(label="Reason, to settle or overrule it", max_length=REASON_LENGTH)

    def __init__(self, sent: Any, table: Table) -> None:
        prefix, standing = table.fixture.public_id, table.standing
        initial: dict[str, Any] = {}
        if standing and standing.winner in ("A", "B", "draw"):
            initial = {key: getattr(standing, key) for key in ("winner", "score_a", "score_b")}
        self.was = _row_text(initial)
        self.seen = sent.get(f"{prefix}-seen", "")
        typed = {key: sent.get(f"{prefix}-{key}") for key in ("winner", "score_a", "score_b")}
        # A row that was left alone is not read, and shows whatever stands now.
        is_changed = bool(self.seen) and _row_text(typed) != sent.get(f"{prefix}-was")
        super().__init__(
            sent if is_changed else None,
            names=table.names,
            prefix=prefix,
            initial=initial,
            use_required_attribute=False,
        )
        self.table = table
        self.standing_words = table.words(standing) if standing else ""
        self.report_words = table.words(table.open_report) if table.open_report else ""
        self.fields["winner"].error_messages["required"] = "Say who won."
        for key in ("score_a", "score_b"):
            self.fields[key].widget = forms.NumberInput(
                {"min": 0, "placeholder": "VP", "aria-label": self.fields[key].label}
            )

    @property
    def is_stale(self) -> bool:
        return self.is_bound and self.seen != self.table.stamp


def _row_text(values: dict[str, Any]) -> str:
    given = (values.get(key) for key in ("winner", "score_a", "score_b"))
    return "|".join("" if each is None else str(each).strip() for each in given)
