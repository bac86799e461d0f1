"""The people who spend the night in the builder."""

import html
import itertools
import random
import re

from benchmarks.club.browser import Unexpected, tags
from benchmarks.club.cast import Editing
from benchmarks.club.players import Night
from hivewar_site.tokens import new_token

EDIT_SECONDS = 4
OTHER_UNIT = 0.25
"""The chance, after each edit."""


class Editor:
    """Opens units in the builder and changes their options."""

    def __init__(self, night: Night, person: Editing) -> None:
        self.night, self.person, self.chance = night, person, random.Random(person.name)
        self.browser = night.browser(person.session)
        self._open_roster(person.roster_urls[0])

    def run(self) -> None:
        due, urls = self.chance.uniform(0, EDIT_SECONDS), self.person.roster_urls
        for url, _ in itertools.product(urls, range(self.person.edits_each)):
            with self.night.noting_errors():
                if url != self.roster:
                    self._open_roster(url)
                if not self.night.lasts_until(due):
                    break
                self._edit(due)
            due += self.chance.uniform(0.5, 1.5) * EDIT_SECONDS
        self.browser.close()

    def _edit(self, due: float) -> None:
        fields = {"write_key": new_token(), "do": self.chance.choice(self.orders)}
        saved = self.browser.ask(self.unit, fields, expect=(302,))
        page = self.browser.ask(saved.headers["Location"]).text
        self.night.answered("edit", due)
        undo = re.search(r'"Undo: ([^"]+)"', page)
        change = html.unescape(undo[1]) if undo else fields["do"]
        self.night.tally.acknowledged[self.person.name].append({"change": change})
        self.orders = _orders(page)
        if not self.orders or self.chance.random() < OTHER_UNIT:
            self._open_a_unit()

    def _open_roster(self, url: str) -> None:
        links = tags("a", self.browser.ask(url, htmx=False).text)
        self.roster = url
        self.units = [each["href"] for each in links if each.get("id", "").startswith("unit-")]
        self._open_a_unit()

    def _open_a_unit(self) -> None:
        for unit in self.chance.sample(self.units, len(self.units)):
            if orders := _orders(self.browser.ask(unit).text):
                self.unit, self.orders = unit, orders
                return
        raise Unexpected(f"{self.roster} has no option to change.")


def _orders(page: str) -> list[str]:
    """The buttons that take or drop an option, or change a count."""
    buttons = re.findall(r'<button[^>]*name="do" value="(?:take|size):[^>]*>', page)
    orders = [each["value"] for each in tags("button", "".join(buttons)) if "disabled" not in each]
    # An order ends with the count as it is and as it is to be.
    return [order for order in orders if len(set(order.split(":")[-2:])) == 2]
