"""A table's page, used as a browser would use it."""

import re

from django.urls import reverse

from battles.campaigns.models import District
from battles.campaigns.results.tables import table_of


def district(campaign, name="Cinder Row", holder=None, theatre="hive-war"):
    kind = "streets" if theatre == "hive-war" else "underhive"
    return District.objects.create(
        campaign=campaign, name=name, kind=kind, theatre=theatre, first_holder=holder, seed=name
    )


class Desk:
    def __init__(self, client, fixture):
        self.client, self.fixture = client, fixture

    def url(self, name):
        args = [self.fixture.campaign.public_id, self.fixture.public_id]
        return reverse(f"campaigns:{name}", args=args)

    @property
    def table(self):
        return table_of(self.fixture)

    def page(self):
        return self.client.get(self.url("table"))

    def ruins(self):
        found = re.findall(r'name="fallen" value="([^"]+)"', self.page().text)
        return list(dict.fromkeys(found))

    def _post(self, name, **data):
        return self.client.post(self.url(name), {"seen": self.table.stamp} | data)

    def report(self, winner, **data):
        return self._post("report-result", form="report", winner=winner, **data)

    def answer(self, **data):
        return self._post("answer-result", result=self.table.last.public_id, **data)

    def give(self, winner, **data):
        return self._post("rule-result", form="ruling", winner=winner, **data)

    def rule(self, do, why=""):
        return self._post("rule-result", do=do, why=why)
