from django import forms

from rosters.forms import WordsField


class GenerateForm(forms.Form):
    seed = WordsField(label="Seed", max_length=40)
    owned = forms.BooleanField(required=False)
