"""The analysis board and setting up, with no window."""

from dataclasses import replace

import pytest

from parlour.catalog import GAMES, PATIENCE, find_game
from parlour.core.cards import Card
from parlour.core.editor import UNKNOWN, place_of
from parlour.core.scene import Mark, Size
from parlour.core.settings import Preferences
from parlour.core.shuffle import Shuffler
from parlour.core.table import Reply
from parlour.play.draft import Draft
from parlour.play.history import History
from parlour.play.record import Record
from parlour.play.record_text import read_record
from parlour.play.variations import Variations, read_variations, write_variations
from parlour.search.odds import Estimate
from parlour.session import analysis_wording as wording
from parlour.session.analysis import AnalysisSession
from parlour.session.attempts import Attempts
from parlour.session.notebook import MOST_KEPT, Notebook
from parlour.session.setup import SetupSession
from parlour.store.results import Kind
from parlour.worker.questions import CoachStatus, Hint, ProspectOf
from tests.fake_coach import FakeCoach
from tests.positions import at_position
from tests.session.advice import plan_of, ranking_for

WITH_CHOICES = [game.id for game in GAMES if game.has_choices]
OPENING = ("8S", "9H", "9D", "KC", "2C", "4D", "7H")


class Keeper:
    preferences = Preferences()

    def keep(self, setting, value):
        self.preferences = self.preferences.with_value(setting, value)


@pytest.fixture
def keeper():
    return Keeper()


@pytest.fixture
def notebook(keeper):
    return Notebook(keeper)


@pytest.fixture
def coach():
    return FakeCoach(CoachStatus.READY)


@pytest.fixture
def attempts(profile):
    return Attempts(profile)


@pytest.fixture
def analyse(attempts, coach, notebook):
    def analyse_(record):
        session = AnalysisSession(Variations.of(record), attempts, coach, notebook)
        session.begin()
        return session

    return analyse_


@pytest.fixture
def setup(notebook):
    return SetupSession(Draft.blank(PATIENCE), notebook)


@pytest.fixture
def board(setup, analyse):
    type_in(setup, *OPENING)
    return analyse(setup.draft.record())


def type_in(session, *names):
    for letter in "".join(names):
        assert session.picker.type(letter)


def play(session, text):
    session.play(*map(session.game.rules.read_move, text.split()))


def lines_of(session):
    return [" ".join(map(str, line)) for line in session.variations.lines]


def random_game(name, length=12, number=2):
    history, shuffler = History(Record.numbered(find_game(name), number)), Shuffler(2)
    while history.cursor < length and not history.is_over:
        history.play(shuffler.choice(history.game.rules.moves(history.state)))
    return history


def as_seen(history, count):
    view = history.view_after(count).position
    return at_position(history.game, view, history.record.options)


# Setting up.


def test_an_opening_takes_seven_cards_and_none_twice(setup):
    type_in(setup, *OPENING[:6], "8S")
    assert setup.picker.complaint.startswith("8♠ is placed already")
    assert setup.draft.problem() == "pile 7 needs its face-up card"
    type_in(setup, "10h")
    record = setup.draft.record()
    assert [str(pile.up[0]) for pile in record.opening().piles] == [*OPENING[:6], "TH"]
    assert record.unknown_count == 45


def test_a_pile_is_one_target_and_a_second_touch_selects_a_card(setup):
    type_in(setup, *OPENING)
    setup.point_at("pile 2")
    type_in(setup, "8C", "7D")
    assert setup.draft.entries["pile 2"] == (UNKNOWN, "9H", "8C", "7D")
    setup.point_at("pile 2:3")
    setup.remove()
    setup.lose_face_down()
    assert setup.draft.entries["pile 2"] == ("9H", "8C")


def test_a_draft_survives_clearing_replacing_and_leaving(setup, notebook):
    type_in(setup, *OPENING[:3])
    half = setup.draft
    setup.clear()
    setup.undo()
    assert notebook.latest() == half
    SetupSession(notebook.draft(find_game("poker")), notebook)
    replacing = SetupSession(Draft.of(Record.numbered(PATIENCE, 1)), notebook)
    replacing.undo()
    assert replacing.draft == half


@pytest.mark.parametrize("turns", [40, pytest.param(120, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", [game.id for game in GAMES])
def test_whatever_is_done_one_place_is_selected_and_the_draft_is_kept(name, notebook, turns):
    setup, shuffler = SetupSession(Draft.blank(find_game(name)), notebook), Shuffler(5)
    for _turn in range(turns):
        items = setup.scene(Size(800, 600), Preferences()).items
        (selected,) = (item for item in items if item.mark is Mark.SELECTED)
        assert place_of(selected.key)[0] == place_of(setup.selected)[0]
        choice = shuffler.choice(range(10))
        if choice < 6 and setup.picker.offers:
            setup.picker.choose(shuffler.choice(list(setup.picker.offers)))
        elif choice < 8:
            setup.point_at(shuffler.choice([item.key for item in items if item.active]))
        else:
            shuffler.choice((setup.remove, setup.lose_face_down, setup.undo))()
        assert notebook.latest() == setup.draft


# Lines.


def test_every_line_is_kept_and_a_known_move_leads_back_into_its_line(board):
    play(board, "8S-2 7H-2")
    type_in(board, "AC")
    board.go_to(0)
    play(board, "8S-3")
    assert lines_of(board) == ["8S-2 7H-2", "8S-3"]
    assert wording.name_line(board, 1) == "Move 1: 8♠ on 9♦ (1 move)"
    board.switch_line(1)
    assert (board.variations.current, board.position) == (0, 1)
    board.go_to(0, 1)
    play(board, "8S-2")
    assert (board.variations.current, len(board.variations.lines)) == (0, 2)


def test_an_illegal_move_is_explained_and_changes_nothing(board):
    play(board, "8S-4")
    assert "8♠" in board.message
    assert lines_of(board) == [""]


def test_a_double_click_leaves_only_its_own_move(board):
    play(board, "8S-2")
    board.take(Reply(PATIENCE.rules.read_move("8S-3"), amends=True))
    assert lines_of(board) == ["8S-3"]


def test_play_it_draws_on_to_the_named_move(analyse, coach):
    history = History(Record.numbered(PATIENCE, 1))
    twist = PATIENCE.rules.read_move("twist")
    history.play(twist)
    move = next(m for m in PATIENCE.rules.moves(history.state) if str(m).startswith("8S"))
    board = analyse(history.record.up_to(0))
    ranking = ranking_for(PATIENCE, board.history.view)
    plan = plan_of(twist, move, twist)
    ranking = ranking_for(PATIENCE, board.history.view, ranking.explanation._replace(better=plan))
    coach.latest(Hint).answer(ranking)
    board.play_chosen()
    assert board.variations.line == (twist, move)


# Unknown cards.


def test_a_draw_asks_for_each_card_and_the_coach_waits(board, coach):
    play(board, "twist 8S-2")
    assert lines_of(board) == ["twist"]
    for card, place in (("AC", "first card"), ("AD", "second card"), ("AH", "top card")):
        assert place in board.picker.question
        assert not board.can_move
        assert not coach.open()
        assert "8S" not in board.picker.offers
        type_in(board, card)
    assert coach.open(Hint)[0].question.view.position.waste[-1] == Card.read("AH")
    assert not coach.open(ProspectOf)


def test_a_card_is_named_once_for_all_lines(board):
    play(board, "8S-2 7H-2")
    type_in(board, "AC")
    board.go_to(0)
    play(board, "8S-3 7H-3")
    assert board.can_move
    assert board.state.piles[6].up == (Card.read("AC"),)


def test_a_correction_keeps_the_moves_that_hold_and_undo_restores_the_rest(board):
    play(board, "8S-2 7H-2")
    type_in(board, "AC")
    board.correct()
    type_in(board, "8S", "8C")
    assert (lines_of(board), board.message) == (["8C-2 7H-2"], "")
    board.correct()
    type_in(board, "7H", "7S")
    assert lines_of(board) == ["8C-2"]
    assert board.message.startswith("1 move no longer holds")
    board.undo()
    assert lines_of(board) == ["8C-2 7H-2"]


def test_a_named_card_can_be_made_unknown_again(board):
    play(board, "8S-2 7H-2")
    type_in(board, "AC")
    board.correct()
    type_in(board, "AC", "?")
    assert board.picker.question == "What is the card in pile 7?"


def test_only_a_position_with_every_card_known_is_solved(analyse, coach):
    history = random_game("patience")
    known = analyse(at_position(PATIENCE, history.state, history.record.options))
    assert len(coach.open(ProspectOf)) == 1
    known.close()
    assert not coach.open()
    assert "unknown" in wording.verdict(analyse(as_seen(history, 5)))[0]
    assert not coach.open(ProspectOf)


@pytest.mark.parametrize("name", WITH_CHOICES)
def test_any_board_survives_being_kept(name, analyse, notebook):
    board, shuffler = analyse(as_seen(random_game(name), 0)), Shuffler(3)
    for _turn in range(40):
        choice = shuffler.choice(range(8))
        if board.picker and choice:
            board.picker.choose(shuffler.choice(list(board.picker.offers)))
        elif choice == 1:
            board.correct()
        elif board.can_move and choice > 2:
            board.play(shuffler.choice(board.game.rules.moves(board.state)))
        else:
            board.go_to(board.position - 1)
        assert board.state == board.variations.record.last_state()
        assert notebook.boards() == [board.variations]
    assert any(board.variations.lines)


def test_another_board_does_not_push_out_a_game_that_is_followed(board, analyse, notebook):
    play(board, "twist")
    analyse(random_game("poker").record).go_to(3)
    assert notebook.boards() == [board.variations]
    analyse(as_seen(random_game("poker"), 3))
    assert notebook.boards()[1] == board.variations
    for count in range(MOST_KEPT + 2):
        analyse(as_seen(random_game("poker"), count))
    assert len(notebook.boards()) == MOST_KEPT


@pytest.mark.parametrize(
    "damage", [("8S-2", "8S-4"), ("patience", "chess"), ("[", "{"), ("0,", "7,")]
)
def test_a_damaged_board_is_passed_over(board, keeper, notebook, damage):
    play(board, "8S-2")
    text = write_variations(board.variations)
    assert read_variations(text) == board.variations
    keeper.preferences = Preferences({"analysis.boards": text.replace(*damage)})
    assert notebook.latest() == Draft.blank(PATIENCE)


# What counts.


@pytest.mark.parametrize("name", WITH_CHOICES)
@pytest.mark.parametrize("count", [0, 2])
def test_a_position_that_a_game_has_shown_makes_it_assisted(name, count, attempts, analyse):
    history = next(h for n in range(2, 9) if not (h := random_game(name, 3, n)).is_over)
    attempt = attempts.begin(history.record.up_to(0))
    for move in history.moves:
        attempt.play(move)
    analyse(as_seen(History(Record.numbered(history.game, 9)), 0))
    assert attempt.kind is Kind.UNAIDED
    board = analyse(Draft.of(history.record.up_to(count)).record())
    board.play(history.game.rules.moves(board.state)[0])
    assert attempt.kind is Kind.ASSISTED
    assert attempt.history.moves == history.moves


def test_leaving_out_the_waste_or_changing_the_draw_hides_nothing(attempts, analyse):
    history = random_game("patience")
    attempt = attempts.begin(history.record.up_to(0))
    for move in history.moves:
        attempt.play(move)
    draft = Draft.of(history.record).with_options({"draw": "1"})
    analyse(replace(draft, entries={**draft.entries, "waste": (), "stock": ()}).record())
    assert attempt.kind is Kind.ASSISTED


def test_a_game_that_undo_could_bring_back_is_under_way(attempts, analyse):
    history = random_game("patience", 1)
    attempts.begin(history.record.up_to(0)).play(history.moves[0])
    later = attempts.begin(Record.numbered(PATIENCE, 9))
    analyse(as_seen(history, 0))
    assert (later.kind, attempts.bring_back(later).kind) == (Kind.UNAIDED, Kind.ASSISTED)


def test_a_game_that_is_finished_on_the_board_is_not_counted(analyse, profile):
    board = analyse(read_record("Game: doublelink\nDeal: Meanies: a16=R a15=R\nPieces: RR BB", ""))
    play(board, "a14-a13")
    assert wording.headline(board)[1] == "The level is cleared"
    assert (profile.past_games(), profile.attempts.slots()) == ([], [])


@pytest.mark.parametrize(("shortfall", "words"), [(0, "A win in 52 moves"), (2, "3 panes left")])
def test_the_heading_in_stained_glass_says_how_the_best_game_ends(analyse, coach, shortfall, words):
    board = analyse(Record.numbered(find_game("glass"), 1))
    ranking = ranking_for(board.game, board.history.view)
    best, *others = ranking.remarks
    best = best._replace(after=Estimate(52, shortfall=shortfall))
    coach.latest(Hint).answer(ranking._replace(remarks=(best, *others)))
    assert wording.headline(board) == ("The best game found", words)
