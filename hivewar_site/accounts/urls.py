from django.urls import path

from hivewar_site.accounts.personal import views as personal
from hivewar_site.accounts.views import admin, entry, own

app_name = "accounts"
urlpatterns = [
    path("accounts/", own.account, name="account"),
    path("accounts/password/", own.change_password, name="password"),
    path("accounts/download/", personal.download, name="download"),
    path("accounts/delete/", personal.delete, name="delete"),
    path("accounts/sign-up/", entry.sign_up, name="sign-up"),
    path("accounts/sign-in/", entry.sign_in, name="sign-in"),
    path("accounts/sign-out/", entry.sign_out, name="sign-out"),
    path("accounts/first-admin/<slug:token>/", entry.first_admin, name="first-admin"),
    path("accounts/invitation/<slug:token>/", entry.invitation, name="invitation"),
    path("accounts/reset/<slug:token>/", entry.reset, name="reset"),
    path("guest/<slug:token>/", own.guest_return, name="guest"),
    path("admin/", admin.overview, name="admin"),
    path("admin/sign-up/", admin.set_sign_up, name="set-sign-up"),
    path("admin/address/", admin.set_address, name="set-address"),
    path("admin/invite/", admin.invite, name="invite"),
    path("admin/accounts/<int:pk>/reset/", admin.issue_reset, name="issue-reset"),
    path("admin/links/<slug:token>/withdraw/", admin.withdraw, name="withdraw"),
]
