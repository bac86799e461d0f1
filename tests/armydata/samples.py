"""A tiny invented game, in each format."""

import io
import json
import zipfile

from rosters.armydata.games import HERESY

GAME = HERESY.game_id
SYSTEM = f"""<?xml version="1.0" encoding="UTF-8"?>
<gameSystem xmlns="http://www.battlescribe.net/schema/gameSystemSchema" id="{GAME}"
            name="Test Game" revision="1" battleScribeVersion="2.03">
  <costTypes><costType id="c-1" name="Points" defaultCostLimit="-1"/></costTypes>
</gameSystem>""".encode()
CATALOGUE = f"""<?xml version="1.0" encoding="UTF-8"?>
<catalogue xmlns="http://www.battlescribe.net/schema/catalogueSchema" id="1234" name="Pikes"
           gameSystemId="{GAME}" revision="2" library="false">
  <selectionEntries>
    <selectionEntry id="e-1" name="Pikeman" type="model">
      <comment/>
      <costs><cost typeId="c-1" value="12.5"/></costs>
      <constraints/>
      <rules><rule id="r-1" name="Brace"><alias>Braced</alias><description>Stand
fast, élite.</description></rule></rules>
      <profiles><profile id="p-1" name="Pike"><characteristics>
        <characteristic name="Reach">2</characteristic><characteristic name="Traits"/>
      </characteristics></profile></profiles>
      <modifiers><modifier type="append" field="name" value="s" join="">
        <repeats><repeat field="selections" scope="parent" childId="any" repeats="1"/></repeats>
      </modifier></modifiers>
    </selectionEntry>
  </selectionEntries>
</catalogue>""".encode()


def catalogue_json(**changes):
    """`CATALOGUE` as New Recruit writes it."""
    repeat = {"field": "selections", "scope": "parent", "childId": "any", "repeats": 1}
    stats = [{"name": "Reach", "$text": 2}, {"name": "Traits", "$text": ""}]
    entry = {
        "id": "e-1", "name": "Pikeman", "type": "model", "page": None,
        "costs": [{"typeId": "c-1", "value": 12.5}],
        "rules": [{
            "id": "r-1", "name": "Brace", "alias": ["Braced"],
            "description": "Stand\r\nfast, élite.",
        }],
        "profiles": [{"id": "p-1", "name": "Pike", "characteristics": stats}],
        "modifiers": [
            {"type": "append", "field": "name", "value": "s", "join": "", "repeats": [repeat]}
        ],
    }  # fmt: skip
    root = {
        "xmlns": "http://www.battlescribe.net/schema/catalogueSchema",
        "id": 1234, "name": "Pikes", "gameSystemId": GAME, "revision": 2, "library": False,
        "selectionEntries": [entry],
    }  # fmt: skip
    return json.dumps({"catalogue": root | changes}).encode()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def folder_of(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content)
    return path


FILES = {"game.gst": SYSTEM, "pikes.cat": CATALOGUE}
CLUTTER = {
    "README.md": b"# Data",
    "package.json": b'{"name": "data"}',
    ".github/old.cat": b"broken",
    "__MACOSX/._pikes.cat": b"\x00\x05",
}
ARCHIVE = zipped({f"game-main/{name}": data for name, data in (FILES | CLUTTER).items()})
DANGLING = catalogue_json(entryLinks=[{"id": "l-1", "name": "<b>Lost</b>", "targetId": "0-0"}])
