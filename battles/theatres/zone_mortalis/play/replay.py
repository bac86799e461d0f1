"""Zone Mortalis's part in turning a log into a game."""

from battles.play.claims import Adjust
from battles.play.game import Play
from battles.play.referee import Referee
from battles.play.secondaries import MoreStanding, Secondary
from battles.score import Score
from battles.theatres.zone_mortalis.board.kinds import doors_in
from battles.theatres.zone_mortalis.brief import Brief
from battles.theatres.zone_mortalis.play import doors, hazards, objectives, opening, scoring, turns
from battles.theatres.zone_mortalis.play.contest import Contest
from battles.theatres.zone_mortalis.play.game import Door, Game, Worth


class ZoneMortalisReferee(Referee[Game]):
    def new_game(self, brief: Brief) -> Game:
        game = Game(brief, doors={p.number: Door(p.number, p.id) for p in doors_in(brief.pieces)})
        if brief.mission:
            game.first_worths = (Worth(game.mission.marker_value),) * game.mission.markers
        return game

    def rank(self, game: Game, play: Play) -> int:
        """What the second player did to a door follows what the first did to it."""
        return 0 if isinstance(play, doors.AtDoor) and play.side == game.first else 1

    def record_turn(self, game: Game) -> None:
        if game.turn == 0:
            game.first = opening.first_player(game)
        else:
            objectives.settle_worths(game)
        game.door_history[game.turn] = dict(game.doors)

    def plays_on(self, game: Game) -> bool:
        return game.turn < game.mission.turns

    def score(self, game: Game) -> Score:
        return scoring.score(game)


REFEREE = ZoneMortalisReferee(
    *(each.HAPPENINGS for each in (turns, opening, hazards, objectives, doors)),
    (Contest, Secondary, MoreStanding, Adjust),
)
