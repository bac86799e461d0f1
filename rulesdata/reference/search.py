"""Ranked search over entries and rulings, forgiving of case, accents, plurals and slips."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rulesdata.reference.entries import Reference
from rulesdata.text import plain

MAX_QUERY = 100
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_FILLER = frozenset(
    {"a", "an", "and", "are", "by", "can", "do", "does", "for", "how", "i", "in", "is", "my"}
    | {"of", "on", "or", "the", "to", "what", "when"}
)


def words(text: str) -> list[str]:
    """Lower-case words without accents or apostrophes."""
    unquoted = re.sub("['’‘`´ʼ]", "", text)
    letters = unicodedata.normalize("NFKD", unquoted).casefold()
    return _WORD.findall("".join(c for c in letters if not unicodedata.combining(c)))


def _terms(text: str) -> list[str]:
    found = words(text)
    return [word for word in found if word not in _FILLER] or found


def _stem(term: str) -> str:
    """Enough of a word to begin its other forms: "collapsing" finds "collapse"."""
    return re.sub(r"(?<=[a-z]{4})(ies|ied|ing|ed|es|e|y)$|(?<=[a-z]{2}[a-rt-z])s$", "", term)


def _begins(word: str, stem: str) -> bool:
    return word == stem if stem.isdigit() else word.startswith(stem)


def _count(stem: str, among: Iterable[str]) -> int:
    return sum(_begins(word, stem) for word in among)


@dataclass(frozen=True)
class Document:
    theatre: str
    slug: str
    name: str
    place: str
    """Its section, or a ruling's topic."""
    texts: tuple[str, ...]
    labels: tuple[str, ...] = ()
    """Other names and headings that it should be found by."""
    is_ruling: bool = False
    theatre_name: str = ""
    number: str = ""
    aliases: tuple[str, ...] = ()

    def naming(self, terms: list[str]) -> int:
        """2 for its whole name; 1 for an alias, or for its section and number: "mission 3"."""
        if _terms(self.name) == terms:
            return 2
        numbered = [*map(_stem, words(self.place)), self.number]
        return int(terms in map(_terms, self.aliases) or [*map(_stem, terms)] == numbered)

    @cached_property
    def name_words(self) -> list[str]:
        return words(self.name)

    @cached_property
    def label_words(self) -> list[str]:
        return words(" ".join((self.place, *self.labels)))

    @cached_property
    def body_words(self) -> list[str]:
        return words(" ".join(self.texts))

    def score(self, stems: list[str]) -> float:
        """0 unless every stem is found. A name outweighs a label, and a label the text."""
        total = 0.0
        for stem in stems:
            found = 20 * any(_begins(word, stem) for word in self.name_words)
            found += 5 * any(_begins(word, stem) for word in self.label_words)
            found += min(_count(stem, self.body_words), 3)
            if not found:
                return 0
            total += found
        name = _terms(self.name)
        named = sum(any(_begins(word, stem) for stem in stems) for word in name)
        total += 20 * named / len(name)
        return total * (0.6 if self.is_ruling else 1)


class Piece(NamedTuple):
    text: str
    is_match: bool


class Hit(NamedTuple):
    document: Document
    excerpt: list[Piece]


class Results(NamedTuple):
    hits: list[Hit]
    corrected: str = ""
    """What was searched for instead, where the query as typed found nothing."""


class Index:
    def __init__(self, references: Iterable[Reference]) -> None:
        self.documents = [each for reference in references for each in _documents(reference)]
        self.vocabulary = {
            word
            for each in self.documents
            for word in (*each.name_words, *each.label_words, *each.body_words)
        }

    def search(self, query: str) -> Results:
        terms = _terms(query[:MAX_QUERY])
        if hits := self._hits(terms):
            return Results(hits)
        corrected = [self._nearest(term) for term in terms]
        hits = self._hits(corrected) if corrected != terms else []
        return Results(hits, " ".join(corrected) if hits else "")

    def _hits(self, terms: list[str]) -> list[Hit]:
        stems = list(dict.fromkeys(map(_stem, terms)))
        scored = [(score, each) for each in self.documents if (score := each.score(stems))]
        # A name typed in full comes first, even where a near namesake scores as well.
        scored.sort(key=lambda pair: (-pair[1].naming(terms), -pair[0]))
        return [Hit(each, _excerpt(each, stems)) for _, each in scored]

    def _nearest(self, term: str) -> str:
        if _count(_stem(term), self.vocabulary):
            return term
        return next(iter(difflib.get_close_matches(term, self.vocabulary, 1, 0.75)), term)


def _documents(reference: Reference) -> Iterator[Document]:
    theatre, name = reference.pack.slug, reference.pack.name
    for slug, entry in reference.entries.items():
        yield Document(
            theatre,
            slug,
            entry.record.name,
            reference.sections[entry.section].name,
            tuple(plain(text) for text in entry.texts() if text),
            (*entry.record.aliases, entry.group, entry.number),
            theatre_name=name,
            number=entry.number,
            aliases=entry.record.aliases,
        )
    for slug, ruling in reference.pack.rulings.items():
        texts = (f"{ruling.question} {ruling.reading}", ruling.alternative)
        labels = ("ruling", *(reference.entries[each].record.name for each in ruling.concerns))
        yield Document(
            theatre, slug, ruling.name, ruling.topic, tuple(map(plain, texts)), labels, True, name
        )


def _excerpt(document: Document, stems: list[str]) -> list[Piece]:
    """The passage that holds most of the stems, cut at the words that match."""

    def stems_in(text: str) -> int:
        found = words(text)
        return sum(_count(stem, found) > 0 for stem in stems)

    is_named = stems_in(document.name) == len(stems)
    passage = document.texts[0] if is_named else max(document.texts, key=stems_in)
    pieces, end = [], 0
    for word in _WORD.finditer(passage):
        if stems_in(word[0]):
            pieces += [Piece(passage[end : word.start()], False), Piece(word[0], True)]
            end = word.end()
    return [*pieces, Piece(passage[end:], False)]
