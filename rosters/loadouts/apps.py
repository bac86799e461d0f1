from django.apps import AppConfig


class LoadoutsConfig(AppConfig):
    name = "rosters.loadouts"
    label = "loadouts"

    def ready(self) -> None:
        from rosters.loadouts.services import copy_loadouts
        from rosters.signals import roster_duplicated

        roster_duplicated.connect(copy_loadouts)
