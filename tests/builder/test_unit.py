"""A unit's pane on the example army, through its own buttons and with no script."""

from dataclasses import replace
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

import pytest

from rosters.builder.problems import problems_of
from rosters.builder.services import editing
from rosters.services.revisions import locked, record
from rosters.source.edits import with_waiver
from tests.builder.conftest import add_unit, draft, fresh, line, url


class Tree(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.builder = TreeBuilder()
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.builder.start(tag, {name: value or "" for name, value in attrs})
        if tag in ("input", "meta", "link", "img", "br", "hr"):
            self.builder.end(tag)

    def handle_startendtag(self, tag, attrs):
        pass

    def handle_endtag(self, tag):
        self.builder.end(tag)

    def handle_data(self, data):
        self.builder.data(data)


def words_of(element):
    return " ".join("".join(element.itertext()).split())


class Pane:
    """The page as it was when it was opened, so that a test can press a stale one."""

    def __init__(self, client, address):
        self.client, self.address = client, address
        response = client.get(address)
        assert response.status_code == 200
        self.root = Tree(response.text).builder.close().find(".//*[@id='unit-pane']")

    def part(self, line_id):
        return self.root.find(f".//*[@id='line-{line_id}']") if line_id else self.root

    def text(self, line_id=""):
        return words_of(self.part(line_id))

    def problems(self):
        return [each for each in self.root.iter("p") if "opt-problem" in each.get("class", "")]

    def button(self, words, line_id=""):
        return next(
            each
            for each in self.part(line_id).iter("button")
            if (each.get("aria-label") or words_of(each)).startswith(words)
        )

    def post(self, fields):
        inputs = self.root.iterfind(".//*[@id='unit-options']//input")
        filled = {each.get("name"): each.get("value") for each in inputs}
        return self.client.post(self.address, {**filled, **fields})

    def press(self, words, line_id=""):
        return self.post({"do": self.button(words, line_id).get("value")})

    def type(self, value):
        return self.post({self.root.find(".//input[@type='number']").get("name"): value})


@pytest.fixture
def squad(roster):
    return add_unit(roster, "Line Squad")


@pytest.fixture
def pane(owner, roster, squad):
    return lambda: Pane(owner, url("line", roster, squad))


def troopers(roster):
    lines = [each for each in line(roster, "Line Squad").selections if each.entry.name == "Trooper"]
    return sorted((each.amount, sorted(e.entry.name for e in each.selections)) for each in lines)


def trooper_id(roster, amount):
    nodes = draft(roster).build.walk()
    return next(e.id for e in nodes if e.entry.name == "Trooper" and e.amount == amount)


def last_change(roster):
    return fresh(roster).current.changes[-1]


def test_options_show_their_price_and_what_they_ask(pane, roster):
    text = pane().text(trooper_id(roster, 9))
    assert "Trooper 16 pts each · 9 to 19" in text
    assert "Weapon choose 1 Service rifle" in text
    assert "Scattergun +2 pts each" in text
    assert "Arc gun for one model · 0 of 2 in the unit +15 pts" in text
    assert "Comes with Sidearm" in text
    assert "May exchange sidearm" not in text
    assert "None" not in text


def test_a_tick_is_saved_priced_and_taken_back(pane, roster):
    before = fresh(roster).points
    assert pane().press("Signal horn").status_code == 302
    assert fresh(roster).points == before + 10
    assert last_change(roster) == "Line Squad: took Signal horn"
    assert pane().button("Signal horn").get("aria-pressed") == "true"
    pane().press("Signal horn")
    assert fresh(roster).points == before


def test_choosing_swaps_for_the_whole_line_and_updates_the_weapons(pane, roster):
    def weapons():
        return [each.text for each in pane().root.iterfind(".//th[@scope='row']")]

    assert "Scattergun" not in weapons()
    pane().press("Scattergun")
    assert troopers(roster) == [(9, ["Scattergun", "Sidearm"])]
    assert last_change(roster) == "Line Squad: took Scattergun in place of Service rifle"
    assert "Scattergun" in weapons()


def test_a_scarce_option_goes_to_one_model_and_can_pass_its_limit(pane, roster):
    pane().press("Arc gun")
    assert troopers(roster) == [(1, ["Arc gun", "Sidearm"]), (8, ["Service rifle", "Sidearm"])]
    assert not pane().problems()
    pane().press("Arc gun", trooper_id(roster, 8))
    pane().press("Arc gun", trooper_id(roster, 7))
    page = pane()
    [problem] = page.problems()
    assert "may have 2" in words_of(problem)
    folds = [each for each in page.root.iter("details") if problem in each.iter()]
    assert folds
    assert all("open" in each.attrib for each in folds)


def test_a_waived_problem_says_so_in_its_place(pane, roster):
    pane().type("20")
    assert "Waived" not in pane().text()
    [problem] = [each for each in problems_of(draft(roster)) if "Trooper" in each.message]
    with editing(roster) as edit:
        edit.source = with_waiver(edit.source, problem, "Agreed", [problem])
        edit.change = "Waived"
    assert [words_of(each) for each in pane().problems()] == [f"Waived {problem.message}"]


def test_a_model_is_split_off_and_merged_back(pane, roster):
    pane().press("Split one off")
    assert "9 in all (9 to 19)" in pane().text()
    merging, single = pane(), trooper_id(roster, 1)
    pane().press("Scattergun", single)
    assert "Merge back" not in pane().text()
    assert merging.press("Merge back").status_code == 409
    pane().press("Service rifle", single)
    pane().press("Merge back")
    assert troopers(roster) == [(9, ["Service rifle", "Sidearm"])]


def test_what_an_option_goes_on_to_ask_appears_under_it(pane, roster):
    assert "Prime Benefits" not in pane().text()
    pane().press("Prime Unit")
    assert "Prime Benefits" in pane().text(line(roster, "Prime Unit").id)


def test_a_repeated_order_counts_once(pane, roster):
    first, second = pane(), pane()
    for page in (first, first, second):
        assert page.press("One more Trooper").status_code == 302
    assert troopers(roster)[0][0] == 10
    page = pane()
    page.press("Arc gun")
    page.press("Arc gun")
    assert [amount for amount, _ in troopers(roster)] == [1, 9]


def test_a_count_that_changed_or_a_line_that_went_is_a_conflict(pane, roster):
    stale = pane()
    pane().type("15")
    response = stale.press("One more Trooper")
    assert response.status_code == 409
    assert "The count of Trooper is now 15, not 9." in response.text
    assert troopers(roster)[0][0] == 15
    pane().type("0")
    assert "no longer in the unit" in stale.press("Scattergun").text


def test_models_that_were_all_removed_can_be_brought_back(pane, roster):
    pane().type("0")
    assert pane().problems()
    pane().type("9")
    assert troopers(roster) == [(9, ["Service rifle", "Sidearm"])]


def test_bad_counts_and_orders_get_a_sentence_and_change_nothing(pane, roster, squad):
    page, before = pane(), fresh(roster).current.source
    for typed in ("", "-1", "2.5", "1000", "nine", "²", "9" * 5000):
        response = page.type(typed)
        assert response.status_code == 422
        assert "whole number from 0 to 999" in response.text
    for order in ("size", "sell:a:b:0:1", f"size:{squad}::1:5"):
        assert page.post({"do": order}).status_code == 422
    assert fresh(roster).current.source == before


def test_a_lost_line_keeps_its_price_and_its_name_stays_text(pane, roster):
    pane().press("Signal horn")
    source = fresh(roster).current.source

    def damaged(saved):
        if saved.name == "Signal horn":
            return replace(saved, entry_id="no-such-entry")
        if saved.name == "Sergeant":
            return replace(saved, custom_name="<i>Old Tam</i>")
        return replace(saved, selections=tuple(map(damaged, saved.selections)))

    def damaged_force(force):
        return replace(damaged(force), forces=tuple(map(damaged_force, force.forces)))

    file = replace(source.file, forces=tuple(map(damaged_force, source.file.forces)))
    with locked(roster):
        record(roster, replace(source, file=file), "Lost the horn")
    assert "Signal horn Not in the data Kept at 10 pts" in pane().text()
    assert "<i>Old Tam</i>" in pane().text()
    pane().press("Remove Signal horn")
    assert "Not in the data" not in pane().text()


def test_a_choice_that_is_not_a_unit_has_a_pane(owner, roster):
    page = Pane(owner, url("line", roster, line(roster, "Allegiance").id))
    page.press("Traitor")
    assert [each.entry.name for each in line(roster, "Allegiance").selections] == ["Traitor"]


def test_only_the_owner_reaches_a_unit_that_is_there(owner, stranger, roster, squad):
    assert stranger.get(url("line", roster, squad)).status_code == 404
    assert stranger.post(url("line", roster, squad)).status_code == 404
    for node_id in ("gone", draft(roster).build.forces[0].id):
        assert owner.get(url("line", roster, node_id)).status_code == 409
        assert owner.post(url("line", roster, node_id), {"do": "size:a::1:2"}).status_code == 409
