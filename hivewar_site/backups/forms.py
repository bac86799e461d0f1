from django import forms

from hivewar_site.accounts.forms import password_field


class DownloadForm(forms.Form):
    password = password_field("Your password", is_new=False)


class RestoreForm(forms.Form):
    backup = forms.FileField(label="Backup file", widget=forms.FileInput({"accept": ".zip"}))
