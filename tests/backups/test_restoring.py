import errno
import io
import json
import random
from datetime import UTC, datetime

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db.models import JSONField, Value

from battles.models import Result
from hivewar_site import mail
from hivewar_site.accounts.models import Player, User
from hivewar_site.backups import saving, schema
from hivewar_site.backups.archive import Archive
from hivewar_site.jobs.models import Job
from hivewar_site.writes import Refused
from tests.backups.conftest import Club, restore
from tests.backups.helpers import contents, everything, members, rewritten
from tests.battles.tabletop import open_battle
from tests.rosters.samples import zipped

PLAYERS = "rows/accounts_player.jsonl"
OTHER_KEY = "the-key-of-the-second-site." * 2


@pytest.fixture
def club(transactional_db, tmp_path):
    return Club(tmp_path / "club.zip")


def test_a_bad_archive_gets_one_clear_line(club, tmp_path):
    whole, before = club.backup.read_bytes(), everything()
    migrations = json.loads(members(club.backup)["manifest.json"])["migrations"]

    def changed(*arguments, **fields):
        return rewritten(club.backup, *arguments, **fields).read_bytes()

    for data, words in [
        (b"", "not a Hive War backup"),
        (zipped({"roster.ros": b"<roster/>"}), "not a Hive War backup"),
        (zipped({"manifest.json": b"[]"}), "not a Hive War backup"),
        (zipped({"manifest.json": b"[" * 100_000}), "its manifest cannot be read"),
        (whole[: len(whole) // 2], "cut short"),
        (whole[:-1], "changed since it was made"),
        (changed({PLAYERS: b""}, vouched=False), "accounts_player.jsonl does not match"),
        (changed({"files/rosters/kept": None}, vouched=False), "not hold what its manifest lists"),
        (changed({PLAYERS: b'[1,"A",null,"",false,"never"]\n'}), "accounts_player cannot be read"),
        (changed(format=2), "newer release"),
        (changed(version="999.0.0"), "newer release"),
        (changed(migrations=[*migrations, ["rosters", "9999_later"]]), "newer release"),
        (changed(migrations=migrations[:1]), "not those of its release"),
        (changed({"files/../secret_key": b"x"}), "outside the site's own folder"),
        (changed({"files//tmp/x": b"x"}), "outside the site's own folder"),
        (changed({"files/C:\\x": b"x"}), "outside the site's own folder"),
        (changed({"files/zeros": bytes(65 * 2**20)}), "would unpack to 65 MB"),
    ]:
        (tmp_path / "bad.zip").write_bytes(data)
        with pytest.raises(CommandError, match=rf"^.*{words}.* Nothing was changed\.$"):
            call_command("restore", tmp_path / "bad.zip", "--overwrite")
    with pytest.raises(CommandError, match=r"absent\.zip cannot be used"):
        call_command("restore", "~absent.zip")
    call_command("restore", club.backup, "--check", stdout=(out := io.StringIO()))
    assert "The backup is whole" in out.getvalue()
    assert everything() == before

    chance, kept = random.Random(1), contents(club.backup)
    for _ in range(40):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] ^= 1 << chance.randrange(8)
        try:
            Archive(io.BytesIO(damaged))
        except Refused:
            continue
        assert contents(io.BytesIO(damaged)) == kept


def test_overwriting_needs_telling_and_can_be_undone(club, settings):
    then = everything()
    seat = open_battle(club.admin)
    seat.report("A", score_a=3, score_b=1)
    exact = datetime(2026, 3, 14, 1, 2, 3, 456789, UTC)
    Result.objects.update(
        tracked=Value(None, JSONField()), fallen={"z": 1e22, "a": 1.0}, created_at=exact
    )
    default_storage.save("photos/later", ContentFile(b"a photo"))
    now = everything()
    with pytest.raises(Refused, match=r"not empty\. Add --overwrite"):
        restore(club.backup)
    assert everything() == now

    [note] = restore(club.backup, overwrite=True)
    assert everything() == then
    [replaced] = (settings.DATA_DIR / "backups").iterdir()
    assert str(replaced) in note

    restore(replaced, overwrite=True)
    assert everything() == now
    assert Result.objects.filter(tracked__isnull=False, created_at=exact).count() == 1
    assert User.objects.create(username="Next").pk > club.admin.player.user.pk


def test_email_that_was_waiting_is_not_sent_again(club):
    for state in (Job.State.QUEUED, Job.State.RUNNING):
        Job.objects.create(kind=mail.KIND, key=state, state=state, payload={"letters": [{}, {}]})
    Job.objects.create(kind="pdf", key="sheet")
    saving.save(club.backup, overwrite=True)

    assert "Messages dropped: 4." in restore(club.backup, overwrite=True)[-1]
    assert Job.objects.get().kind == "pdf"


def test_a_restore_that_fails_changes_nothing(club, settings, monkeypatch):
    Player.objects.create(name="Later")
    settings.SECRET_KEY = OTHER_KEY
    before = everything()
    files = {"files/rosters/kept": b"other content", "files/rosters/new": b"new"}
    with pytest.raises(Refused, match="could not be restored"):
        restore(rewritten(club.backup, files | {"rows/accounts_user.jsonl": b""}), overwrite=True)
    assert everything() == before

    def fail():
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(schema, "bring_up_to_date", fail)
    with pytest.raises(Refused, match="No space left on device"):
        restore(rewritten(club.backup, files), overwrite=True)
    assert everything() == before
    assert settings.SECRET_KEY == OTHER_KEY
    assert not list(settings.DATA_DIR.glob("*secret_key*"))
    assert Player.objects.create(name="Next").pk > Player.objects.get(name="Later").pk


@pytest.mark.parametrize("is_given", [False, True], ids=["generated", "from-the-environment"])
def test_nobody_is_signed_out_by_a_move(club, settings, monkeypatch, is_given):
    first_key, settings.SECRET_KEY = settings.SECRET_KEY, OTHER_KEY
    if is_given:
        monkeypatch.setenv("HIVEWAR_SECRET_KEY", OTHER_KEY)
    notes = restore(club.backup, overwrite=True)
    assert club.admin.get("/admin/").status_code == 200
    assert "Visitor" in club.guest.get("/").text
    assert (OTHER_KEY if is_given else first_key) == settings.SECRET_KEY
    if is_given:
        assert "keeps its own secret key" in notes[-1]
        saving.save(club.backup, overwrite=True)
        settings.SECRET_KEY = first_key
        assert "guests need their private links" in restore(club.backup, overwrite=True)[-1]
    else:
        assert (settings.DATA_DIR / "secret_key").read_text() == first_key
