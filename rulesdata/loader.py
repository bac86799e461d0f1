"""Reads a folder of TOML files into a checked pack, naming every fault that it can at once."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

from pydantic import ValidationError

from rulesdata.schema import Pack, Table
from rulesdata.text import LINK, link, spans

P = TypeVar("P", bound=Pack)

_SLUG = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_WRITTEN_LINK = re.compile(r"\[\[([^\[\]|]*)(?:\|([^\[\]|]+))?\]\]")
_FIGURE = re.compile(r"\{([\w.-]+)\}")


class PackError(Exception):
    def __init__(self, folder: Traversable, faults: Iterable[str]) -> None:
        self.faults = list(faults)
        super().__init__("\n- ".join([f"The rules pack {folder.name} has faults:", *self.faults]))


def pack_folder(theatre: str) -> Traversable:
    return files("rulesdata") / "packs" / theatre


def load(
    folder: Traversable,
    schema: type[P],
    derive: Callable[[P], Iterable[Table]] = lambda pack: (),
) -> P:
    """`derive` makes the tables whose figures stand in typed records."""
    faults: list[str] = []
    document = _read(folder, faults)
    figures = _figures_by_rule(document.get("rules"))
    document = {key: _by_slug(key, value, figures, faults) for key, value in document.items()}
    if faults:
        raise PackError(folder, faults)

    draft = _validate(folder, schema, document)
    derived = list(derive(draft))
    document["tables"] |= {table.slug: table.model_dump(mode="json") for table in derived}
    named = [(each.slug, each.name) for each in (*draft.records(), *derived)]
    faults += _slug_faults([slug for slug, _ in named] + list(draft.rulings))

    pack = _validate(folder, schema, _spell_out_links(document, draft.slug, dict(named), faults))
    faults += _reference_faults(pack)
    if faults:
        raise PackError(folder, faults)
    return pack


def _read(folder: Traversable, faults: list[str]) -> dict[str, Any]:
    """Lists of the same name join up across files, in order of file name."""
    document: dict[str, Any] = {}
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if not file.name.endswith(".toml"):
            continue
        try:
            part = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        except UnicodeDecodeError:
            faults.append(f"{file.name}: it must be saved as UTF-8")
            continue
        except tomllib.TOMLDecodeError as error:
            faults.append(f"{file.name}: {error}")
            continue
        for key, value in part.items():
            if key not in document:
                document[key] = value
            elif isinstance(value, list) and isinstance(document[key], list):
                document[key] += value
            else:
                faults.append(f"{file.name}: {key} is already set in another file")
    return document


def _figures_by_rule(rules: Any) -> dict[str, Any]:
    records = [each for each in rules if isinstance(each, dict)] if isinstance(rules, list) else []
    return {str(each.get("slug")): each["figures"] for each in records if "figures" in each}


def _by_slug(key: str, value: Any, figures: dict[str, Any], faults: list[str]) -> Any:
    """A list of records becomes a mapping by slug; anything else is left alone."""
    if not isinstance(value, list) or not any(isinstance(v, dict) and "slug" in v for v in value):
        return value
    records = {}
    for position, record in enumerate(value, start=1):
        slug = record.get("slug") if isinstance(record, dict) else None
        if not isinstance(slug, str):
            faults.append(f"{key}: record {position} has no slug")
        elif slug in records:
            faults.append(f"{slug}: this slug is used more than once")
        else:
            records[slug] = _fill_in(record, figures, faults)
    return records


def _fill_in(record: dict[str, Any], figures: dict[str, Any], faults: list[str]) -> Any:
    """Joins wrapped lines, and fills in its own `{zone.depth}` or a rule's `{crushed.strength}`."""

    def figure(match: re.Match[str]) -> str:
        found: Any = figures | record
        try:
            for step in match[1].split("."):
                found = found[int(step) if step.isdigit() else step]
        except (LookupError, TypeError):
            faults.append(f"{record['slug']}: {match[0]} is not one of its fields")
        return str(found)

    return _map_text(record, lambda text: _FIGURE.sub(figure, " ".join(text.split())))


def _spell_out_links(value: Any, theatre: str, names: dict[str, str], faults: list[str]) -> Any:
    def spell_out(text: str) -> str:
        done = _WRITTEN_LINK.sub(lambda m: link(theatre, m[1], m[2] or names.get(m[1], "?")), text)
        if re.search(r"\[\[|\]\]", LINK.sub("", done)):
            faults.append(f"a link is malformed in: {text}")
        faults.extend(
            f"[[{span.slug}]] links to no record in: {text}"
            for span in spans(done)
            if span.slug and span.slug not in names
        )
        return done

    return _map_text(value, spell_out)


def _map_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _map_text(each, change) for key, each in value.items()}
    if isinstance(value, list):
        return [_map_text(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


def _validate(folder: Traversable, schema: type[P], document: dict[str, Any]) -> P:
    try:
        return schema.model_validate(document)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        raise PackError(folder, faults) from None


def _slug_faults(slugs: list[str]) -> Iterator[str]:
    for slug, count in Counter(slugs).items():
        if count > 1:
            yield f"{slug}: this slug is used more than once"
        if not _SLUG.fullmatch(slug):
            yield f"{slug}: a slug is lower-case words joined by hyphens"


def _reference_faults(pack: Pack) -> Iterator[str]:
    for owner, slug, field in pack.references():
        if slug and slug not in getattr(pack, field):
            yield f"{owner}: {slug} is not among the pack's {field}"
    known = {record.slug for record in pack.records()}
    for ruling in pack.rulings.values():
        for slug in ruling.concerns + ruling.also:
            if slug not in known:
                yield f"{ruling.slug}: it concerns {slug}, which is no record"
        if bool(ruling.switch) != bool(ruling.alternative):
            yield f"{ruling.slug}: switch and alternative go together"
