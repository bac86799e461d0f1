"""Zone Mortalis's rules of play. `replay` gathers each module's `HAPPENINGS` for the referee.

Markers score in each Player Turn, so much of the `game` is kept by turn and side.
"""
