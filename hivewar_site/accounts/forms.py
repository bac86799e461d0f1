from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from hivewar_site.accounts.names import LONGEST_NAME, tidy_name, validate_name
from hivewar_site.environment import clean_address

LONGEST_PASSWORD = 1000


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # Normalising is slow on huge input, which the length check turns away in any case.
        return tidy_name((super().to_python(value) or "")[: LONGEST_NAME * 10])


def name_field(**options: Any) -> NameField:
    widget = forms.TextInput({"autocomplete": "username", "spellcheck": "false"})
    return NameField(label="Name", max_length=LONGEST_NAME, widget=widget, **options)


def password_field(label: str, *, is_new: bool) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        max_length=LONGEST_PASSWORD,
        validators=[validate_password] if is_new else [],
        help_text="At least 8 characters." if is_new else "",
        widget=forms.PasswordInput(
            {"autocomplete": "new-password" if is_new else "current-password"}
        ),
    )


class DetailsForm(forms.Form):
    name = name_field(validators=[validate_name], help_text="What other players will see.")
    email = forms.EmailField(
        label="Email (optional)",
        required=False,
        max_length=254,
        help_text="Only the site admin sees it. You get mail only if you ask for it.",
    )


class SignUpForm(DetailsForm):
    password = password_field("Password", is_new=True)
    field_order = ["name", "password", "email"]


class SignInForm(AuthenticationForm):
    username = name_field()
    password = password_field("Password", is_new=False)
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match an account.",
    }


class NewPasswordForm(forms.Form):
    password = password_field("New password", is_new=True)


class ChangePasswordForm(NewPasswordForm):
    current = password_field("Current password", is_new=False)
    field_order = ["current", "password"]


class InvitationForm(forms.Form):
    note = forms.CharField(
        label="Who is it for? (optional)", max_length=LONGEST_NAME, required=False
    )


class AddressForm(forms.Form):
    address = forms.CharField(
        label="Address",
        max_length=190,
        required=False,
        help_text="Leave it empty to use the address that the site finds when it starts.",
        widget=forms.TextInput(
            {"placeholder": "http://club-laptop.local:8000", "inputmode": "url"}
        ),
    )

    def clean_address(self) -> str:
        text: str = self.cleaned_data["address"]
        try:
            address = text and clean_address(text if "://" in text else f"http://{text}")
        except ValueError:
            raise ValidationError(
                "Give a name or number and a port, such as http://club-laptop.local:8000."
            ) from None
        if address.startswith("https:"):
            # Cookies and the form check depend on it, and both are fixed when the site starts.
            raise ValidationError("For an https address, start the site with HIVEWAR_ADDRESS set.")
        return address
