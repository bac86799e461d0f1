"""Putting a checked backup in place of what a site holds, all or nothing."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import DatabaseError, Error, OperationalError, connection

from hivewar_site import mail
from hivewar_site.accounts.models import SiteConfig
from hivewar_site.backups import files, keys, rows, saving, schema
from hivewar_site.backups.archive import Archive
from hivewar_site.writes import Refused

NOT_EMPTY = "This site is not empty. Add --overwrite to replace all that it holds."


def site_is_empty() -> bool:
    return not rows.holds_anything(schema.models_at(schema.applied()))


def restore(archive: Archive, *, overwrite: bool = False) -> list[str]:
    """For a site that is stopped. Returns what its host should be told."""
    if fault := _why_unusable():
        if not overwrite:
            raise Refused(f"This site's database {fault}. Add --overwrite to set it aside.")
        with _set_aside() as path:
            return [f"The old database is now {path}.", *replace(archive)]
    if site_is_empty():
        return replace(archive)
    if not overwrite:
        raise Refused(NOT_EMPTY)
    path = saving.own_path("before-restore")
    replaced = saving.save(path).manifest.files
    notes = replace(archive, require=lambda: None)
    files.discard(replaced.keys() - {*archive.manifest.files, *archive.manifest.left_out})
    return [f"What the site held before is saved in {path}.", *notes]


def _require_empty() -> None:
    if not site_is_empty():
        raise Refused(NOT_EMPTY)


def replace(
    archive: Archive, *, require: Callable[[], None] = _require_empty, may_change_key: bool = True
) -> list[str]:
    """`require` runs once every writer is shut out, and may refuse."""
    manifest, notes = archive.manifest, []
    other_key = manifest.key_digest != keys.digest()
    key = manifest.secret_key if other_key else None
    adopts_key = may_change_key and not keys.is_given()
    try:
        # Files and the key lie outside the transaction, so they learn of its end, commit included.
        with ExitStack() as outside, schema.changing():
            applied = schema.applied()
            present = schema.models_at(applied)
            if present and connection.vendor == "postgresql":
                schema.execute(f"LOCK TABLE {schema.quoted(present)}")
            require()
            if key and adopts_key:
                outside.enter_context(keys.adopting(key))
            outside.enter_context(files.brought_in(archive))
            if applied != archive.migrations:
                schema.rebuild(present, archive.migrations)
            _load(archive)
            schema.bring_up_to_date()
            if dropped := mail.drop_waiting():
                notes.append(
                    "Email that was waiting in the backup has probably been sent since, so it "
                    f"is not sent now. Messages dropped: {dropped:,}."
                )
            if key and not adopts_key:
                keys.sign_sessions_afresh(key)
                notes.append(
                    "This site keeps its own secret key. Players and guests stay signed in, but "
                    "the links that stop email, in mail sent before now, no longer work."
                )
    except (OSError, Error) as error:
        raise Refused(f"The backup could not be restored: {saving.cause_of(error)}.") from error
    finally:
        ContentType.objects.clear_cache()
    if manifest.shortfall:
        notes.append(f"{manifest.shortfall} Any of them that this site has are kept.")
    if other_key and not key:
        notes.append(
            "The backup's site had its key from HIVEWAR_SECRET_KEY, which no backup holds. Set "
            "the same here, or players must sign in again and guests need their private links."
        )
    if not settings.SITE_ADDRESS and (address := SiteConfig.read().address):
        notes.append(f"Links use {address}. If the site has moved, change it under Admin.")
    return notes


def _load(archive: Archive) -> None:
    models = archive.models
    schema.execute(*connection.ops.sql_flush(no_style(), list(models), reset_sequences=True))
    for name, table in archive.manifest.tables.items():
        try:
            rows.load(models[name], table.columns, archive.lines(name))
        except (DatabaseError, OverflowError, UnicodeError) as error:
            cause = saving.cause_of(error)
            raise Refused(f"The database would not take the rows of {name}: {cause}.") from error
    connection.check_constraints()
    schema.execute(*connection.ops.sequence_reset_sql(no_style(), list(models.values())))
    ContentType.objects.clear_cache()


def _why_unusable() -> str:
    """Why no backup can be made of the SQLite file that is about to be replaced."""
    newer = "is from a newer release of Hive War"
    if connection.vendor != "sqlite":
        if schema.unknown(schema.applied()):
            raise Refused(f"This site's database {newer}. Restore into an empty one.")
        return ""
    try:
        with connection.cursor() as cursor:
            if cursor.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return "is damaged"
        if schema.unknown(applied := schema.applied()):
            return newer
        is_whole = schema.models_at(applied).keys() <= set(connection.introspection.table_names())
    except OperationalError:
        raise  # Locked, or out of reach: the file itself may be sound.
    except DatabaseError:
        return "is damaged"
    return "" if is_whole else "is damaged"


@contextmanager
def _set_aside() -> Iterator[Path]:
    """Start from a new SQLite file, and put the old one back if the block fails."""
    connection.close()
    path, aside = Path(connection.settings_dict["NAME"]), saving.own_path("set-aside", ".sqlite3")
    pairs = [(Path(f"{path}{end}"), Path(f"{aside}{end}")) for end in ("", "-wal", "-shm")]
    with ExitStack() as undo:
        for here, there in pairs:
            if here.exists():
                here.rename(there)
                undo.callback(there.replace, here)
            else:
                undo.callback(here.unlink, missing_ok=True)
        undo.callback(connection.close)
        path.touch(mode=0o600)
        yield aside
        undo.pop_all()
