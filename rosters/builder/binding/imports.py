"""A player's import: the assets go to a loadout, and the army onto its game's data if it can."""

from contextlib import suppress
from dataclasses import replace

from django.db import transaction

from hivewar_site.accounts.models import Player
from rosters import services
from rosters.armydata.library import DataUnavailable, game_data, newest_for
from rosters.builder.binding.outcome import is_harmless
from rosters.builder.binding.tree import bind
from rosters.loadouts import from_file
from rosters.loadouts.services import prepare_from_file
from rosters.models import Roster
from rosters.services import Upload
from rosters.services.revisions import locked, record
from rosters.source.document import Source
from rosters.source.saved import SavedForce, SavedSelection


def read_upload(*, filename: str, data: bytes) -> Upload:
    """Also loads the game's data, which takes too long to do under a lock."""
    upload = services.read_upload(filename=filename, data=data)
    if digest := _newest(upload.source):
        with suppress(DataUnavailable):
            game_data(digest)
    return upload


def import_roster(*, owner: Player, filename: str, data: bytes) -> Roster:
    """Both steps of an import, for a caller that holds no lock."""
    return import_new(owner=owner, upload=read_upload(filename=filename, data=data))


@transaction.atomic
def import_new(*, owner: Player, upload: Upload) -> Roster:
    source, assets = from_file.take_assets(upload.source)
    source = _bound_if_harmless(source, _newest(source))
    roster = services.create_roster(owner=owner, source=source, upload=upload)
    prepare_from_file(roster=roster, assets=assets)
    return roster


def import_over(*, roster: Roster, upload: Upload) -> None:
    """A data-backed roster stays on its own set, or else waits for its owner to see a preview."""
    source, assets = from_file.take_assets(upload.source)
    with locked(roster):
        old = roster.current.source

        def bound(new: Source) -> Source:
            return _bound_if_harmless(_with_own_words(old, new), old.data_set or _newest(new))

        if assets and source.file and not source.file.forces:
            # New Recruit can keep the assets as a list of their own, which replaces no army.
            notes = (each for each in source.report if each.code in from_file.CODES)
            others = (each for each in old.report if each.code not in from_file.CODES)
            record(roster, replace(old, report=(*others, *notes)), f"Read {upload.name}")
        else:
            services.import_again(roster=roster, upload=replace(upload, source=source), then=bound)
        prepare_from_file(roster=roster, assets=assets)


def _newest(source: Source) -> str:
    found = newest_for(source.file.game_id) if source.file and source.file.game_id else None
    return found.digest if found else ""


def _bound_if_harmless(source: Source, digest: str) -> Source:
    with suppress(DataUnavailable):
        if digest and source.file and source.file.game_id == (data := game_data(digest)).id:
            draft = bind(source, data, digest)
            return draft.source if is_harmless(source, draft) else source
    return source


def _with_own_words(old: Source, new: Source) -> Source:
    """The builder keeps a unit's name and notes in the tree, which the file has replaced."""
    if not (old.data_set and old.file and new.file):
        return new
    known = {unit.unit_id: unit for unit in old.file.units()}

    def selection(line: SavedSelection) -> SavedSelection:
        was = known.get(line.unit_id, line)
        return replace(
            line,
            custom_name=line.custom_name or was.custom_name,
            custom_notes=line.custom_notes or was.custom_notes,
        )

    def force(saved: SavedForce) -> SavedForce:
        lines = tuple(map(selection, saved.selections))
        return replace(saved, selections=lines, forces=tuple(map(force, saved.forces)))

    file = replace(new.file, forces=tuple(map(force, new.file.forces)))
    return replace(new, file=file)
