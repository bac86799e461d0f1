"""A full battle to measure with: Inferno, both sides' picks revealed, and a city."""

from pathlib import Path

from django.test import Client

from battles.models import Battle
from battles.theatres.hive_war import demo
from hivewar_site.accounts.models import Player, User
from hivewar_site.demo import load_demo
from rosters.builder.binding.imports import import_roster


def example_battle(name: str, roster_file: Path | None) -> tuple[Client, Battle]:
    """The demo's battle that is ready to play, with the real roster on both sides if given."""
    user = User.objects.create_user(username=name)
    player = Player.objects.get(user=user)
    if roster_file:
        data = roster_file.read_bytes()
        roster = import_roster(owner=player, filename=roster_file.name, data=data)
        demo.set_up(player, demo.READY, [roster, roster])
    else:
        load_demo(player=player)
    client = Client()
    client.force_login(user)
    return client, Battle.objects.get(host=player, example=demo.READY.key)
