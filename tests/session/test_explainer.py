"""Show why and the candidate moves, with no window."""

from dataclasses import replace

import pytest

from parlour.analysis.findings import Ranking, Remark
from parlour.catalog import DOUBLELINK, GAMES, PATIENCE, POKER, find_game
from parlour.core.cards import DECK
from parlour.core.plans import Explanation, Plan, PlanStep
from parlour.core.preferences import TUTOR
from parlour.core.rules import after
from parlour.core.scene import CardFace, Size
from parlour.core.table import Presentation, Reply
from parlour.games.patience.strip import SmallCard
from parlour.play.history import History
from parlour.play.record import Record
from parlour.search.odds import Estimate
from parlour.session.explainer import Explainer
from parlour.session.topics import Topic, slip_case
from parlour.session.walkthrough import Part, Role, Walkthrough
from parlour.valuation.base import Judgement
from parlour.worker.questions import Check, CoachStatus, Hint
from tests.analysis.scripted import random_game
from tests.fake_coach import FakeCoach
from tests.session.advice import plan_of, ranking_for, session_at, slip_for

AREA = Size(1000, 700)


def scene_of(game, position):
    return game.table().scene(position, AREA, Presentation(is_coached=True))


def faces(scene):
    looks = (item.look for item in scene.items)
    return {look.card for look in looks if isinstance(look, CardFace | SmallCard)} - {None}


def end_of(game, position, *line):
    part = Part("Plan", plan_of(*line), Role.ADVISED)
    return Walkthrough(game.rules, position, [part]).slides[-1].position


@pytest.mark.parametrize(
    "game", [g for g in GAMES if g.id not in ("glass", "doublelink")], ids=lambda game: game.id
)
def test_no_move_of_a_card_game_shows_a_card_that_the_player_has_not_seen(game):
    turned_up = 0
    for number in (1, 2, 3):
        history, seen = History(random_game(game.id, number, limit=30)), set()
        for count in range(len(history.line)):
            state = history.state_after(count)
            seen |= faces(scene_of(game, state))
            for move in game.rules.moves(state)[:6]:
                shown = scene_of(game, end_of(game, game.rules.hide(state), move))
                truth = scene_of(game, after(game.rules, state, [move]))
                assert faces(shown) == faces(truth) & seen
                spoken = " ".join(item.name for item in shown.items)
                assert not [card for card in DECK if card not in seen and card.spoken in spoken]
                turned_up += bool(faces(truth) - seen)
    assert bool(turned_up) == (game.id != "twelves")


def test_pokers_last_card_is_neither_placed_nor_scored():
    history = History(random_game("poker"))
    position = end_of(POKER, history.view_after(23).position, history.line[23])
    assert [card for card in position.grid if card not in history.state.grid] == [None]


@pytest.mark.parametrize("shows_next", ["yes", "no"])
def test_doublelink_shows_only_the_pieces_that_have_been_seen(shows_next):
    record = Record.numbered(DOUBLELINK, 5, {"next": shows_next})
    rules, state = DOUBLELINK.rules, record.opening()
    position = rules.hide(state)
    for placed in range(1, 3 if shows_next == "yes" else 2):
        move = rules.moves(state)[0]
        state, position = after(rules, state, [move]), rules.foresee(position, move)
        assert (position.field, position.score) == (state.field, state.score)
        shown, truth = (scene_of(DOUBLELINK, each).by_key for each in (position, state))
        is_seen = shows_next == "yes" and placed == 1
        assert shown.get("piece:0") == (truth["piece:0"] if is_seen else None)
        assert "next:hidden" in shown


def test_stained_glass_is_foreseen_exactly():
    history = History(random_game("glass", limit=3))
    assert end_of(history.game, history.state_after(0), *history.line) == history.state


def test_each_part_starts_from_the_position_and_ends_on_its_result():
    history = History(random_game("twelves", limit=3))
    states, (first, second, third) = [history.state_after(n) for n in range(4)], history.line
    run = Plan((PlanStep((first, second), "Two."), PlanStep((third,), "One.")), "", "")
    remarked = Plan((PlanStep((first,), "Yours."), PlanStep((), "Stuck.", ("AS",))), "", "")
    parts = [Part("Better", run, Role.ADVISED), Part("Worse", remarked, Role.WORSE)]
    walkthrough = Walkthrough(history.game.rules, states[0], parts)
    assert [(states.index(each.position), each.words) for each in walkthrough.slides] == [
        *((0, "Two."), (2, "One."), (3, "This is the position that results.")),
        *((0, "Yours."), (1, "Stuck.")),
    ]
    assert walkthrough.slides[1].passed == (states[1], states[2])
    walkthrough.go_to(99)
    assert (walkthrough.spoken(), walkthrough.slide.lit) == ("Worse, step 2 of 2. Stuck.", ("AS",))


@pytest.fixture
def looking():
    """Returns an explainer at a slip in Poker Solitaire, its coach, and the position's view."""
    view, coach = History(random_game("poker", limit=4)).view, FakeCoach(CoachStatus.READY)
    best, played = POKER.rules.moves(view.position)[2:4]
    explanation = Explanation(plan_of(best), plan_of(played))
    slip = Remark(played, Judgement.MISTAKE, best, Estimate(130), Estimate(122), 0, explanation)
    explainer = Explainer(POKER, coach)
    explainer.turn_to(Topic(view, slip_case(slip), judged=slip))
    return explainer, coach, view


def test_candidates_agree_with_what_the_player_was_told(looking):
    explainer, coach, view = looking
    first, second, best, played = POKER.rules.moves(view.position)[:4]
    explainer.toggle_candidates()
    values = {first: 131, played: 129, second: 127}
    remarks = [
        Remark(m, Judgement.GOOD, first, Estimate(131), Estimate(v)) for m, v in values.items()
    ]
    plans = tuple(map(plan_of, values))
    coach.latest(Hint).answer(Ranking(tuple(remarks), Explanation(plans[0]), False, plans))
    assert [(each.line[0], each.label) for each in explainer.slide.moves] == [
        (best, "1: Best"),
        (first, "2: As good"),
        (second, "3: −4 points"),
        (played, "4: −8 points"),
    ]
    explainer.choose(2)
    assert [part.plan.line[0] for part in explainer.walkthrough.parts] == [second, best]
    explainer.go_back()
    assert (explainer.walkthrough, explainer.shows_candidates) == (None, True)


def test_candidates_that_fail_say_why_and_those_that_come_late_are_dropped(looking):
    explainer, coach, _view = looking
    explainer.toggle_candidates()
    coach.latest(Hint).fail("the coach has stopped working")
    assert explainer.slide.words.endswith("the coach has stopped working.")
    explainer.choose(0)
    assert explainer.walkthrough is None
    explainer.go_back()
    explainer.toggle_candidates()
    explainer.turn_to(None)
    assert (len(coach.asked), coach.open(), explainer.is_open) == (2, [], False)


@pytest.mark.parametrize(
    ("game", "best", "played", "label"),
    [
        ("patience", Estimate(0.69), Estimate(0.46), "−25%"),
        ("patience", Estimate(0.51), Estimate(0.49), "As good"),
        ("twelves", Estimate(1), Estimate(0), "Loses"),
        ("poker", Estimate(120), Estimate(119), "−1 point"),
        ("glass", Estimate(50), Estimate(52), "+2 moves"),
        ("glass", Estimate(50), Estimate(54, shortfall=2), "No win found"),
        ("doublelink", Estimate(40), Estimate(47), "+7 pieces"),
        ("doublelink", Estimate(40), Estimate(250), "Risky"),
    ],
)
def test_a_label_says_what_is_given_up(game, best, played, label):
    assert find_game(game).valuation.loss_label(best, played) == label


def test_a_hint_to_draw_on_goes_on_after_the_draw_and_ends_with_its_card(profile):
    rules, record = PATIENCE.rules, Record.numbered(PATIENCE, 1)
    draw = rules.read_move("twist")
    session, coach = session_at(profile, replace(record, moves=(draw,) * 9))
    line = (draw,)
    while not (takes := _from_waste(after(rules, session.history.state, line))):
        line += (draw,)
    line += (takes[0],)
    session.hint()
    for count, move in enumerate(line):
        explanation = Explanation(plan_of(*line[count:]))
        coach.open(Hint)[0].answer(ranking_for(PATIENCE, session.history.view, explanation))
        session.act(Reply())
        assert session.explainer.topic.case.moves[0].line == line[count:]
        session.act(Reply(move))
    assert (coach.open(), session.explainer.topic) == ([], None)


def _from_waste(state):
    moves = PATIENCE.rules.moves(state)
    return [move for move in moves if getattr(move, "card", None) in state.waste[-1:]]


def test_the_tutor_speaks_even_of_the_piece_that_ends_doublelink(profile):
    profile.save_preferences(profile.preferences.with_value(TUTOR, True))
    record = random_game("doublelink")
    session, coach = session_at(profile, record.up_to(len(record.moves) - 1))
    view = session.history.view
    session.play(record.moves[-1])
    assert session.attempt.is_final
    coach.latest(Check).answer(slip_for(DOUBLELINK, view, record.moves[-1]))
    assert session.explainer.slide.position == view.position
    assert [each.label for each in session.explainer.slide.moves] == ["Better", "Your move"]
