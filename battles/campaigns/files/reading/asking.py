"""What a file leaves open is put to the organiser, and never guessed."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from battles.campaigns.files.reading.columns import plain

NONE = "none"


class Question(NamedTuple):
    key: str
    text: str
    options: dict[str, str]
    answer: str


@dataclass
class Asker:
    answers: Mapping[str, str]
    asked: dict[str, Question] = field(default_factory=dict)

    def ask(self, about: str, text: str, options: dict[str, str]) -> str:
        """The answer, or nothing yet. Each subject is asked about once, at its first row."""
        key = f"answer-{digest(about)[:16]}"
        if key not in self.asked:
            answer = self.answers.get(key, "")
            self.asked[key] = Question(key, text, options, answer if answer in options else "")
        return self.asked[key].answer

    def choose(self, where: str, kind: str, word: str, names: dict[str, str]) -> str:
        """The key of the one of `names` that `word` means; empty for none."""
        if not word or not names:
            return ""
        exact = [key for key, name in names.items() if name == word]
        fits = exact or [key for key, name in names.items() if _stem(name) == _stem(word)]
        if len(fits) == 1:
            return fits[0]
        options = {key: names[key] for key in fits or names} | {NONE: f"No {kind}"}
        answer = self.ask(f"{kind} {_stem(word)}", f"{where}: which {kind} is “{word}”?", options)
        return "" if answer == NONE else answer


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


def _stem(name: str) -> str:
    return plain(name).removeprefix("the ").removesuffix("s")
