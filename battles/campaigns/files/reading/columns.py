"""The words that clubs put over their columns."""

import re
import unicodedata

_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_WORDS = {
    "player": "player,players,name,names,player name,full name,member,members,participant,general,"
    "commander,spieler,joueur,jugador,nom,nombre",
    "first": "first name,firstname,forename,given name",
    "last": "last name,lastname,surname,family name",
    "faction": "faction,side,allegiance,team,alliance,fraktion",
    "score": "score,scores,vp,vps,victory points,points,pts,final score,punkte",
    "round": "round,rnd,rd,week,round no,round number,campaign round,runde,ronde,ronda",
    "date": "date,played,played on,date played,game date,battle date,when,day,datum,fecha",
    "winner": "winner,won by,victor,who won,winning player,winner name,sieger,vainqueur,ganador",
    "loser": "loser,losing player,loser name,verlierer",
    "result": "result,outcome,w l d,w d l,wld,w l,win loss,win loss draw,ergebnis,resultat",
    "mission": "mission,scenario,mission played",
    "theatre": "theatre,theater,game type",
    "district": "district,territory,location",
}
_HEADINGS = {word: heading for heading, words in _WORDS.items() for word in words.split(",")}
_SIDES = {
    "a": re.compile(r"\b(a|1|one|p1|home|attacker|attacking|for|winner|loyalist)\b"),
    "b": re.compile(
        r"\b(b|2|two|p2|away|defender|defending|against|loser|traitor|opponent|opp|vs|versus"
        r"|gegner|adversaire)\b"
    ),
}
_PAIRED = ("player", "faction", "score")


def plain(text: str) -> str:
    """Equal for words that differ only in case, accents, spacing or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_UNDECOMPOSED))
    bare = re.sub("[\u0300-\u036f'\u2019`]", "", letters)
    kept = (char if unicodedata.category(char)[0] in "LNM" else " " for char in bare)
    return " ".join("".join(kept).split())


def heading_of(cell: str) -> str:
    """Such as "date", "score" or "score_b"; empty for any other word."""
    if len(cell) > 40:
        return ""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[a-zA-Z]{2})(?=\d)", " ", cell)
    for words in (plain(cell), plain(spaced), plain(re.sub(r"\(.*\)", "", spaced))):
        words = re.sub(r"\b(opponent|player|winner|loser)s(?= )", r"\1", words)
        if words in _HEADINGS:
            return _HEADINGS[words]
        for side, pattern in _SIDES.items():
            rest, marks = pattern.subn("", words)
            rest = " ".join(word for word in rest.split() if word not in ("player", "name"))
            # Alone, these are a cell's value or the "vs" between two names.
            is_value = words in ("a", "b", "1", "2", "one", "two", "for", "loyalist", "traitor")
            if marks and not is_value and (kind := _HEADINGS.get(rest or "player")) in _PAIRED:
                return f"{kind}_{side}"
    return ""


def columns_of(row: list[str]) -> dict[str, int]:
    """Where each heading stands. Of two columns called "Player", the second is side B's."""
    headings = [heading_of(cell) for cell in row]
    named = [heading for heading in headings if heading.startswith("player")]
    columns: dict[str, int] = {}
    for index, heading in enumerate(headings):
        if plain(row[index]) in ("vs", "versus") and len(named) > 2:
            continue
        is_paired = headings.count(heading) > 1 or f"{heading}_b" in headings
        if heading in _PAIRED and (heading != "score" or is_paired):
            is_second = f"{heading}_a" in columns and plain(row[index]) == plain(
                row[columns[f"{heading}_a"]]
            )
            # "Points" beside "VP" is not the other side's score.
            heading = f"{heading}_{'b' if is_second else 'a'}"
        if heading:
            columns.setdefault(heading, index)
    if "score_a" in columns and "score_b" not in columns:
        columns.setdefault("score", columns.pop("score_a"))
    sides = [plain(cell) for cell in row]
    if not named and {"loyalist", "traitor"} <= set(sides):
        columns |= {"player_a": sides.index("loyalist"), "player_b": sides.index("traitor")}
    return columns
