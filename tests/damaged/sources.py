"""A revision's source as JSON that a test can damage, and read back as the site would."""

import json
import zlib

from rosters.source.document import FORMAT
from rosters.source.stored import SOURCES


def dump_source(source):
    return json.loads(zlib.decompress(SOURCES.pack(source)).partition(b"\n")[2])


def load_source(body, format=FORMAT):
    text = f"{json.dumps({'format': format})}\n{json.dumps(body)}"
    return SOURCES.unpack(zlib.compress(text.encode()))
