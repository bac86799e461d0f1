"""Every write to a roster. Each locks it, checks, and saves through `revisions.record`."""

from rosters.services.lifecycle import (
    Upload,
    create_roster,
    duplicate_roster,
    import_again,
    read_upload,
    restore_revision,
    set_archived,
    set_shared,
)
from rosters.services.undo import prepare_step
from rosters.services.units import (
    add_units,
    change_details,
    change_unit,
    copy_unit,
    set_removed,
    waive_problem,
)

__all__ = [
    "Upload",
    "add_units",
    "change_details",
    "change_unit",
    "copy_unit",
    "create_roster",
    "duplicate_roster",
    "import_again",
    "prepare_step",
    "read_upload",
    "restore_revision",
    "set_archived",
    "set_removed",
    "set_shared",
    "waive_problem",
]
