from django.apps import AppConfig
from django.db.backends.signals import connection_created

from hivewar_site import storable


class SiteApp(AppConfig):
    name = "hivewar_site"

    def ready(self) -> None:
        connection_created.connect(storable.watch)
