import hashlib
import json
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.core.files.storage import default_storage

from hivewar_site.backups import archive, files


def everything():
    """Every row as the ORM reads it, and every stored file."""
    rows = {
        model._meta.label: repr(
            [
                [bytes(value) if isinstance(value, memoryview) else value for value in row]
                for row in model._base_manager.order_by("pk").values_list()
            ]
        )
        for model in apps.get_models(include_auto_created=True)
    }
    return rows | {name: read(name) for name in files.stored()}


def read(name):
    with default_storage.open(name) as file:
        return file.read()


def members(path):
    with ZipFile(path) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def contents(path):
    """A backup without its manifest, which has the time in it."""
    return {name: data for name, data in members(path).items() if name != archive.MANIFEST}


def rewritten(path, changes=(), *, vouched=True, **fields):
    """A copy with other members or manifest fields. `vouched` makes the checksums agree."""
    found = members(path) | dict(changes)
    manifest = json.loads(found.pop(archive.MANIFEST)) | fields
    for name, data in dict(changes).items() if vouched else ():
        part = {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()}
        kind, _, key = name.partition("/")
        if kind == "files":
            manifest["files"][key] = part
        else:
            manifest["tables"][key.removesuffix(".jsonl")] |= part | {"rows": data.count(b"\n")}
    text = json.dumps(manifest).encode()
    with ZipFile(copy := path.with_name("changed.zip"), "w", ZIP_DEFLATED) as zipped:
        for name, data in (found | {archive.MANIFEST: text}).items():
            if data is not None:
                zipped.writestr(name, data)
        zipped.comment = archive.seal(text)
    return copy
