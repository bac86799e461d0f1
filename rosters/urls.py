from django.urls import include, path

from rosters.views import (
    comparing,
    editor,
    exporting,
    importing,
    manage,
    paste,
    reading,
    starting,
    steps,
)

app_name = "rosters"

one_roster = [
    path("", editor.edit, name="edit"),
    path("units/new/", editor.add_unit, name="add-unit"),
    path("units/<slug:unit_id>/", editor.unit, name="unit"),
    path("units/<slug:unit_id>/action/", editor.unit_action, name="unit-action"),
    path("waive/", editor.waive, name="waive"),
    path("step/", steps.step, name="step"),
    path("paste/", paste.paste_into, name="paste-into"),
    path("stats/", reading.stats, name="stats"),
    path("sheet/", reading.sheet, name="sheet"),
    path("file/", importing.file, name="file"),
    path("file/original/", importing.original, name="original"),
    path("details/", manage.details, name="details"),
    path("share/", manage.share, name="share"),
    path("archive/", manage.archive, name="archive"),
    path("duplicate/", manage.duplicate, name="duplicate"),
    path("history/", manage.history, name="history"),
    path("export/", exporting.export, name="export"),
    path("export/<slug:kind>/", exporting.download, name="download"),
    path("history/compare/", comparing.compare_versions, name="compare"),
    path("history/<int:number>/", manage.revision, name="revision"),
]

urlpatterns = [
    path("", reading.roster_list, name="list"),
    path("import/", importing.import_file, name="import"),
    path("new/", starting.new, name="new"),
    path("paste/", paste.paste_new, name="paste"),
    path("shared/<slug:token>/", reading.shared, name="shared"),
    path("shared/<slug:token>/sheet/", reading.shared_sheet, name="shared-sheet"),
    path("shared/<slug:token>/export/", exporting.shared_export, name="shared-export"),
    path("shared/<slug:token>/export/<slug:kind>/", exporting.shared_download, name="shared-file"),
    path("<slug:public_id>/", include(one_roster)),
    path("<slug:public_id>/data/", include("rosters.builder.binding.urls")),
]
