from pathlib import Path

from battles.models import Battle, Event
from battles.theatres.hostile_battlefields import demo


def test_the_club_night_finds_a_lost_write_and_a_doubled_one(owner, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "scripts")
    from benchmarks.club.stage import stored
    from benchmarks.club.tally import lost_and_doubled

    demo.load(owner.player)
    url = f"{Battle.objects.get().get_absolute_url()}hostile-battlefields/play/tap/"
    before = Event.objects.latest("pk").pk
    taps = [{"kind": "vp", "turn": "2", "side": "A", "reason": "Kills", "vp": vp} for vp in "12"]
    for tap in taps:
        assert owner.post(url, tap).status_code == 302

    def faults():
        return lost_and_doubled({owner.player.name: taps}, stored(before))

    assert faults() == ([], [])
    first, second = Event.objects.filter(pk__gt=before)
    Event.objects.filter(pk=second.pk).update(data=first.data)
    lost, doubled = faults()
    assert lost == [taps[1]]
    assert [row["vp"] for row in doubled] == [1]
