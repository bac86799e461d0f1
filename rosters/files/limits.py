"""How much a file may hold. A 3,000-point army is about 0.4 MB, 3,300 elements and 17 deep."""

from dataclasses import dataclass

MEGABYTE = 1024 * 1024
MAX_BYTES = 10 * MEGABYTE
MAX_UNPACKED_BYTES = 20 * MEGABYTE
MAX_ELEMENTS = 200_000
MAX_DEPTH = 64
MAX_FORCES = 200
MAX_NUMBER = 10_000
# Above any total that can be saved, so that every export can be read back.
MAX_COST = 10**15
MAX_TEXT = 200_000
MAX_LINES = 5_000
MAX_LINE_LENGTH = 2_000

EXPORT_AGAIN = "Export the roster again as .rosz, .ros or .json."


@dataclass(frozen=True)
class Expected:
    """What a file is meant to be, which decides its bounds and the words of a refusal."""

    noun: str
    advice: str
    choose: str
    max_elements: int
    max_unpacked_bytes: int

    @property
    def cut_off(self) -> str:
        return f"The file is cut off before its end, perhaps by a broken download. {self.advice}"

    @property
    def too_deep(self) -> str:
        return f"The file is nested too deep: over {MAX_DEPTH} levels, {self._unneeded}"

    @property
    def too_many(self) -> str:
        return f"The file has too many parts: over {self.max_elements:,}, {self._unneeded}"

    @property
    def _unneeded(self) -> str:
        return f"which no real {self.noun} needs."


ROSTER = Expected(
    noun="roster",
    advice=EXPORT_AGAIN,
    choose="Choose a .rosz, .ros or .json file from New Recruit or BattleScribe, or paste the list "
    "as text.",
    max_elements=MAX_ELEMENTS,
    max_unpacked_bytes=MAX_UNPACKED_BYTES,
)
TOO_DEEP = ROSTER.too_deep
ARMY_DATA = (
    "This is army data (a catalogue or game system), not a roster. Build your list in New Recruit "
    "or BattleScribe, and export that."
)


class FileRefused(Exception):
    """The file cannot be used. Its text is a sentence for the player that names the cause."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise FileRefused(
            f"The file is too large: the limit is {MAX_BYTES // MEGABYTE} MB, and a roster is "
            "rarely over 1 MB. Check that you chose the right one."
        )
