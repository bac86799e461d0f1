import errno
import os
import stat
import subprocess
import sys

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from hivewar_site import storage


def test_a_writer_that_is_killed_leaves_nothing_in_sight_and_its_draft_is_swept(files, monkeypatch):
    script = f"""
import os
from django.conf import settings
from django.core.files.base import ContentFile
from hivewar_site.storage import WholeFileStorage

class Fatal(ContentFile):
    def chunks(self):
        yield bytes(100_000)
        os.kill(os.getpid(), 9)

settings.configure(MEDIA_ROOT={str(files)!r})
WholeFileStorage().save("rosters/digest", Fatal(b""))
"""
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", script], env=env, check=False).returncode == -9

    assert default_storage.listdir("") == (["rosters"], [])
    assert default_storage.save("rosters/digest", ContentFile(b"whole")) == "rosters/digest"
    (draft,) = files.glob(".unfinished/*")
    monkeypatch.setattr(storage, "ABANDONED_SECONDS", -1)
    default_storage.save("rosters/other", ContentFile(b"whole"))
    assert not draft.exists()


@pytest.mark.parametrize("has_links", [True, False])
def test_a_name_that_is_taken_during_a_write_is_not_overwritten(files, monkeypatch, has_links):
    class Overtaken(ContentFile):
        def chunks(self):
            default_storage.save("a/b/same.txt", ContentFile(b"first"))
            yield b"second"

    def refuse(*paths):
        raise OSError(errno.EPERM, "Operation not permitted")

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)

    name = default_storage.save("a/b/same.txt", Overtaken(b""))

    assert [(files / each).read_text() for each in ("a/b/same.txt", name)] == ["first", "second"]
    assert [stat.S_IMODE((files / each).stat().st_mode) for each in ("a", name)] == [0o700, 0o600]
    assert not list(files.glob(".unfinished/*"))
