from typing import Any

from django import forms


class EmailForm(forms.Form):
    wanted = forms.BooleanField(label="Email me about my tables and results", required=False)
    address = forms.EmailField(
        label="Your address",
        required=False,
        max_length=254,
        help_text="It is saved to your account. Only the site admin sees it.",
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data["wanted"] and data.get("address") == "":
            self.add_error("address", "Give an address to send to.")
        return data
