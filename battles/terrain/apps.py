from django.apps import AppConfig


class TerrainConfig(AppConfig):
    name = "battles.terrain"
    label = "terrain"
