from django import forms

from battles.reports.models import LONGEST_CAPTION, LONGEST_NOTES
from rosters.forms import NotesField, WordsField


class NotesForm(forms.Form):
    text = NotesField(
        label="Your notes",
        required=False,
        max_length=LONGEST_NOTES,
        widget=forms.Textarea(
            {"rows": 6, "dir": "auto", "placeholder": "The plan, the turning point, the lesson…"}
        ),
    )


class CaptionForm(forms.Form):
    caption = WordsField(label="Caption", max_length=LONGEST_CAPTION)
