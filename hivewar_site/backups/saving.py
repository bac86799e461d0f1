"""Writing a backup of a site that may be in use."""

import hashlib
import os
import tempfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import Error
from django.utils import timezone

from hivewar_site.backups import archive, files, keys, rows, schema
from hivewar_site.backups.archive import Manifest, Part, Table
from hivewar_site.writes import Refused

ATTEMPTS = 5
KEPT_BEFORE_MIGRATION = 5


@dataclass(frozen=True)
class Saved:
    path: Path
    manifest: Manifest
    kept: Path | None
    """Where the backup that it replaced has gone, if that has files now lost or damaged."""


def write(out: IO[bytes]) -> Manifest:
    """A file is stored before its row and deleted after it, so the rows are fixed first.

    If a file then goes or grows, the two may disagree, and the copy starts again.
    """
    lost_before: set[str] = set()
    for _ in range(ATTEMPTS):
        out.seek(0)
        out.truncate()
        manifest = _attempt(out)
        has_grown = any(_has_grown(*each) for each in manifest.files.items())
        if lost_before.issuperset(manifest.left_out) and not has_grown:
            return manifest
        lost_before.update(manifest.left_out)
    raise Refused("The site's files kept changing while they were copied. Try again.")


def _attempt(out: IO[bytes]) -> Manifest:
    names = files.stored()
    with rows.snapshot(), ZipFile(out, "w", ZIP_DEFLATED, compresslevel=3) as zipped:
        migrations, made_at = schema.applied(), timezone.now()
        names |= files.stored()
        models = schema.models_at(migrations)
        names |= rows.named_files(models)
        copies = {name: _copy(zipped, name) for name in sorted(names)}
        left_out = {name for name, part in copies.items() if not part}
        manifest = Manifest(
            version=version("hivewar"),
            made_at=made_at,
            migrations=sorted(migrations),
            secret_key=None if keys.is_given() else str(settings.SECRET_KEY),
            key_digest=keys.digest(),
            tables={name: _dump(zipped, name, model) for name, model in models.items()},
            files={name: part for name, part in copies.items() if part},
            # A name on a disk need not be valid text.
            left_out=sorted(name.encode(errors="replace").decode() for name in left_out),
        )
        text = manifest.model_dump_json(indent=1).encode()
        zipped.writestr(archive.MANIFEST, text)
        zipped.comment = archive.seal(text)
    return manifest


def _copy(zipped: ZipFile, name: str) -> Part | None:
    if not archive.is_safe(name):
        return None
    try:
        file = default_storage.open(name)
    except FileNotFoundError:
        return None
    with file:
        # Not deflated: photos, army data and most rosters are compressed already.
        return _add(zipped, ZipInfo(archive.file_path(name)), file.chunks())[0]


def _dump(zipped: ZipFile, name: str, model: rows.Table) -> Table:
    part, count = _add(zipped, archive.rows_path(name), rows.dump(model))
    return Table(**part.model_dump(), columns=list(rows.fields_of(model)), rows=count)


def _add(zipped: ZipFile, path: str | ZipInfo, chunks: Iterable[bytes]) -> tuple[Part, int]:
    digest, size, count = hashlib.sha256(), 0, 0
    with zipped.open(path, "w", force_zip64=True) as member:
        for chunk in chunks:
            member.write(chunk)
            digest.update(chunk)
            size, count = size + len(chunk), count + 1
    return Part(size=size, sha256=digest.hexdigest()), count


def _has_grown(name: str, part: Part) -> bool:
    try:
        return default_storage.size(name) != part.size
    except FileNotFoundError:
        return False


def save(path: Path, *, overwrite: bool = False) -> Saved:
    """The file is private, and appears under its name only when it is whole and on the disk."""
    _require_free(path, overwrite)
    kept = None
    try:
        handle, partial = tempfile.mkstemp(dir=path.parent, prefix=".hivewar-", suffix=".partial")
        try:
            with os.fdopen(handle, "w+b") as out:
                manifest = write(out)
                out.flush()
                os.fsync(handle)
            _require_free(path, overwrite)
            if _has_better_files(path, manifest):
                until = f"{path.stem}-until-{timezone.now():%Y%m%d-%H%M%S}"
                kept = path.rename(path.with_stem(until))
            Path(partial).replace(path)
        finally:
            Path(partial).unlink(missing_ok=True)
    except (OSError, Error) as error:
        raise Refused(f"No backup could be written to {path}: {cause_of(error)}.") from error
    return Saved(path, manifest, kept)


def _has_better_files(path: Path, new: Manifest) -> bool:
    """No stored file is ever changed, so one that differs has been damaged since."""
    try:
        with ZipFile(path) as zipped:
            old = Manifest.model_validate_json(zipped.read(archive.MANIFEST))
    except (FileNotFoundError, BadZipFile, KeyError, ValueError, zlib.error):
        return False
    is_damaged = any(new.files.get(name, part) != part for name, part in old.files.items())
    return is_damaged or not old.files.keys().isdisjoint(new.left_out)


def _require_free(path: Path, overwrite: bool) -> None:
    if os.path.lexists(path) and not os.path.isfile(path):  # noqa: PTH113
        raise Refused(f"{path} is not a file. Name one, such as hivewar-backup.zip.")
    if os.path.lexists(path) and not overwrite:
        raise Refused(f"{path} exists already. Choose another name, or add --overwrite.")


def cause_of(error: Exception) -> str:
    """One line. PostgreSQL's later ones can quote a whole row."""
    text = getattr(error, "strerror", None) or str(error)
    return text.strip().partition("\n")[0].rstrip(".")


def own_path(reason: str, ending: str = ".zip") -> Path:
    """A new name in the folder of backups that the site makes by itself."""
    folder: Path = settings.DATA_DIR / "backups"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise Refused(f"No backup could be written to {folder}: {cause_of(error)}.") from error
    return folder / f"{reason}-{timezone.now():%Y%m%d-%H%M%S-%f}{ending}"


def save_before_migration() -> Saved:
    """One is kept for each of the last few upgrades, however often a failing one is tried."""
    shape = hashlib.sha256(repr(sorted(schema.applied())).encode()).hexdigest()[:8]
    path = own_path("before-migration", f"-{shape}.zip")
    saved = save(path)
    earlier = sorted(set(path.parent.glob("before-migration-*.zip")) - {path}, reverse=True)
    kept = [each for each in earlier if not each.stem.endswith(shape)][: KEPT_BEFORE_MIGRATION - 1]
    for each in set(earlier).difference(kept):
        each.unlink(missing_ok=True)
    return saved
