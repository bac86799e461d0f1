from django.urls import path

from battles.campaigns.running.views import joining, lists, organise, overview, people, rules

KEY = "campaigns/<slug:key>/"

urlpatterns = [
    path("campaigns/", lists.campaigns, name="list"),
    path("campaigns/new/", lists.new, name="new"),
    path("campaigns/join/<slug:token>/", joining.join, name="join"),
    path("campaigns/claim/<slug:token>/", joining.claim, name="claim"),
    path(KEY, overview.overview, name="overview"),
    path(f"{KEY}rules/", rules.rules, name="rules"),
    path(f"{KEY}rules/sheet/", rules.sheet, name="rules-sheet"),
    path(f"{KEY}players/", people.players, name="players"),
    path(f"{KEY}places/<int:member>/", people.place, name="place"),
    path(f"{KEY}places/<int:member>/change/", people.change_place, name="change-place"),
    path(f"{KEY}organise/", organise.settings, name="settings"),
    path(f"{KEY}organise/names/", people.add_names, name="add-names"),
    path(f"{KEY}organise/enlist/", people.enlist, name="enlist"),
    path(f"{KEY}organise/invitation/", people.invitation, name="invitation"),
    path(f"{KEY}organise/rulings/", organise.rulings, name="rulings"),
    path(f"{KEY}organise/rounds/", organise.schedule, name="schedule"),
    path(f"{KEY}organise/factions/", organise.factions, name="factions"),
    path(f"{KEY}organise/organisers/", organise.organisers, name="organisers"),
    path(f"{KEY}organise/close/", organise.close, name="close"),
]
