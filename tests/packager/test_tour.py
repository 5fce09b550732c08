from packager import tour
from parlour.catalog import find_game
from parlour.play.record import Record
from parlour.worker.questions import Question


def test_the_tour_asks_every_kind_of_question_that_the_coach_answers():
    game = find_game("patience")
    opening = Record.numbered(game, 1)
    move = game.rules.moves(opening.opening())[0]
    played = Record(game, opening.deal, opening.options, (move,))
    asked = [*tour.questions(game, 1, [played]), *tour.random_questions(game)]
    kinds = {each for each in Question.__subclasses__() if each.__module__ == Question.__module__}
    assert set(map(type, asked)) == kinds
