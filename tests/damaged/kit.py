"""Ways to damage a sound sample, and what a clear refusal looks like.

Each way takes a `Random` and changes little, so that the input gets past a parser's first checks.
HIVEWAR_DAMAGE multiplies the number of examples, for a longer hunt.
"""

import copy
import io
import json
import os
import re
import zipfile
from contextlib import contextmanager

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

SCALE = int(os.environ.get("HIVEWAR_DAMAGE", "1"))

NUMBERS = (
    "0", "-0", "-1", "1", "2", "7", "99", "0.5", "0.001", "1,5", "1_0", "+3", "007", "1e3", "0x10",
    "32768", "999999", "1000001", "2147483648", "-2147483649", "9" * 19, "9" * 40, "9" * 5000,
    "1e308", "1e999999999", "1e-999999999", "NaN", "sNaN", "inf", "-Infinity",
    "٣", "１２", "²", "½", "①",
)  # fmt: skip
WORDS = (
    "", " ", "\n", "\r", "\t", "x", "A", "B", "true", "null", "-", ".", ",", ":", "::", "|", "/",
    "..", "\\", '"', "'", "(", ")", "[[", "]]", "{", "{0}", "%s", "%", "&", "<b>", "=1+1",
    "İ", "ß", "ǆ", "\u202e", "\u2028", "\x1b", "\x85", "守衛", "🎲", "e\u0301" * 80, "x" * 3000,
    "(" * 400, "a " * 400, "0001-01-01", "9999-12-31", "2026-02-30", "\0", "\ud800",
)  # fmt: skip
ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "utf-7", "shift_jis", "cp037")
_DEEP = "<deep>"
_JARGON = re.compile(
    r"Traceback|\w+Error\b|Exception|<class |object at 0x|\bNoneType\b|Decimal\(|\bb'|\['\w"
    r"|codec can't|invalid literal|pydantic|validation error|not well-formed|invalid token"
)


def seeded(examples):
    """Runs a test with many values of `random`, the same on every run."""

    def decorate(test):
        chosen = settings(
            derandomize=True,
            deadline=None,
            database=None,
            max_examples=examples * SCALE,
            # One seed is no simpler than another, so there is nothing to shrink.
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        return chosen(given(random=st.randoms(use_true_random=True))(test))

    return decorate


def assert_clear(sentence):
    assert re.search(r"\w+ \w+", sentence), sentence
    assert not _JARGON.search(sentence), sentence


@contextmanager
def or_refused(*refusals):
    try:
        yield
    except refusals as refusal:
        assert_clear(str(refusal))


def odd(random):
    return random.choice(random.choice((NUMBERS, WORDS)))


def _cut_about(random, whole, insert):
    start = random.randint(0, len(whole))
    end = start + random.choice((1, 2, 8, 60))
    elsewhere = random.randint(0, len(whole))
    head, piece, tail = whole[:start], whole[start:end], whole[end:]
    return random.choice(
        (
            head,
            head + tail,
            head + insert + tail,
            head + insert + piece + tail,
            head + piece * random.choice((2, 100)) + tail,
            head + whole[elsewhere : elsewhere + 40] + tail,
        )
    )


def _swap(random, whole, pattern, choose):
    if not (found := list(re.finditer(pattern, whole))):
        return choose()
    start, end = random.choice(found).span()
    return whole[:start] + choose() + whole[end:]


def text(random, whole):
    for _ in range(random.choice((1, 1, 2, 4))):
        match random.randrange(5):
            case 0 | 1:
                whole = _swap(random, whole, r"\d+", lambda: random.choice(NUMBERS))
            case 2:
                whole = _swap(random, whole, r"\w+", lambda: odd(random))
            case 3:
                lines = whole.split("\n")
                lines[random.randrange(len(lines))] = random.choice([*lines, ""])
                whole = "\n".join(lines)
            case _:
                whole = _cut_about(random, whole, odd(random))
    return whole


def value(random, sound, others=()):
    """One field: spoilt, replaced, or given what belongs in another."""
    return random.choice((odd(random), text(random, sound), random.choice(others or NUMBERS)))


def raw(random, whole):
    if random.random() < 0.3 or not whole:
        return _cut_about(random, whole, random.randbytes(4))
    flipped = bytearray(whole)
    for _ in range(random.choice((1, 2, 6))):
        # Formats keep their sizes and offsets at one end or the other.
        at = random.choice((random.randrange(len(whole)), random.randint(-120, 60))) % len(whole)
        flipped[at] = random.choice((0, 255, flipped[at] ^ 1 << random.randrange(8)))
    return bytes(flipped)


def encoded(random, whole):
    if random.random() < 0.1:
        return whole.encode(random.choice(ENCODINGS), "replace")
    return whole.encode(errors="surrogatepass")


def _places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


def tree(random, sound, *, keep_types=False):
    """A copy of a JSON value with a few parts dropped, repeated, retyped or spoilt."""
    root = copy.deepcopy(sound)
    for _ in range(random.choice((1, 2, 4, 8) if keep_types else (1, 1, 2))):
        if not (places := list(_places(root))):
            break
        parent, key = random.choice(places)
        old, way = parent[key], random.randrange(5 if keep_types else 7)
        if way == 0:
            del parent[key]
        elif way == 1:
            # What stands under the same key elsewhere makes twins, loops and wrong references.
            alike = [p[k] for p, k in places if k == key and type(p[k]) is type(old)]
            parent[key] = copy.deepcopy(random.choice(alike))
        elif way > 4:
            others = (None, True, -1, 10**30, 0.5, float("nan"), "x", [], {}, [old], {"x": old})
            parent[key] = random.choice((*others, _DEEP))
        elif isinstance(old, list):
            parent[key] = old + copy.deepcopy(old)
        elif not isinstance(old, dict):
            is_number = re.fullmatch(r"[-\d.]+", str(old))
            parent[key] = random.choice(NUMBERS) if is_number else value(random, str(old))
    return root


def json_file(random, sound):
    if random.random() < 0.15:
        return encoded(random, text(random, json.dumps(sound, indent=1)))
    depth = random.choice((40, 900, 20_000))
    written = json.dumps(tree(random, sound, keep_types=random.random() < 0.5))
    return encoded(random, written.replace(f'"{_DEEP}"', "[" * depth + "]" * depth))


def xml_file(random, sound):
    whole = sound.decode()
    match random.randrange(6):
        case 0:
            whole = text(random, whole)
        case 1:
            whole = _swap(random, whole, r' \w+="[^"]*"', str)
        case 2:
            depth = random.choice((0, 1, 40, 2000))
            whole = _swap(random, whole, r"<\w[^<>]*/>", lambda: "<a>" * depth + "</a>" * depth)
        case 3:
            whole = _swap(random, whole, r'(?<=[">])[-\d.]+(?=["<])', lambda: odd(random))
        case _:
            whole = _swap(random, whole, r'(?<==")[^"]*|(?<=>)[^<>]+', lambda: odd(random))
    return encoded(random, whole)


def any_file(random, sound):
    """Damaged in the way that suits what it holds."""
    if sound.startswith(b"PK"):
        return archive(random, sound)
    if random.random() < 0.1:
        return raw(random, sound)
    if sound.startswith(b"<"):
        return xml_file(random, sound)
    try:
        return json_file(random, json.loads(sound))
    except ValueError:
        return encoded(random, text(random, sound.decode(errors="replace")))


def archive(random, sound):
    """The zip itself, or one member of a zip that is otherwise whole."""
    if random.random() < 0.3:
        return raw(random, sound)
    with zipfile.ZipFile(io.BytesIO(sound)) as opened:
        members = {name: opened.read(name) for name in opened.namelist()}
    name = random.choice(list(members))
    match random.randrange(8):
        case 0:
            del members[name]
        case 1:
            members[text(random, name).encode(errors="replace").decode()[:500]] = members.pop(name)
        case _:
            members[name] = any_file(random, members[name])
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as written:
        for name, content in members.items():
            written.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()
