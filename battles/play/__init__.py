"""A game as a pure function of its set-up and its log, in any theatre.

Each kind of entry is a `game.Play`, which a `referee.Referee` applies turn by turn. The other
modules hold the kinds and the scoring that theatres share; a theatre's own `play/` adds the rest.
A secret enters a game only in a public entry, so every viewer replays the same score.
"""
