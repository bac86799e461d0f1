from django import forms

from battles.terrain.forms import Words


class GenerateForm(forms.Form):
    seed = Words(label="Seed", max_length=40, required=False)
    owned = forms.BooleanField(required=False)
