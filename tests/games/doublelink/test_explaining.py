"""Plans, reasons and judging in DoubleLink."""

import re
from dataclasses import replace
from itertools import islice

import pytest

from parlour.analysis.commentary import Commentary, explained, grade
from parlour.analysis.engines import Engines
from parlour.analysis.findings import until_new
from parlour.analysis.judging import check, rank
from parlour.analysis.review import review
from parlour.catalog import DOUBLELINK
from parlour.core.rules import Status, after
from parlour.core.scene import Size
from parlour.core.shuffle import Shuffler
from parlour.core.table import Presentation
from parlour.games.doublelink.field import Form
from parlour.games.doublelink.motion import ENTRY, dropped
from parlour.games.doublelink.naming import name_of
from parlour.games.doublelink.rules import RULES
from parlour.games.doublelink.table import DoubleLinkTable
from parlour.games.doublelink.teaching import TEACHING
from parlour.play.history import History
from parlour.play.record import Record
from parlour.search.coach import Effort
from parlour.search.odds import Estimate
from parlour.search.playout import play_out
from tests.games.doublelink.pictures import eager_game, opening, position, scattered

ENGINES = Engines(DOUBLELINK)


def explanation(rows, pieces, better, other):
    """The rows are parted by spaces, and the lowest comes last."""
    state = position("\n".join(map(" ".join, rows.split())), *pieces.split())
    lines = ([*map(RULES.read_move, line.split())] for line in (better, other))
    return TEACHING.explain(RULES.hide(state), *lines)


@pytest.mark.parametrize(
    ("rows", "pieces", "better", "other", "motif", "words"),
    [
        (
            "R..B",
            "yy rr",
            "g16-h16",
            "a14-a15",
            "meany-buried",
            "Put the piece flat in columns g and h. At a14–a15, it buries the red Meany at a16 "
            "under yellow. At g16–h16, it buries no Meany.",
        ),
        (
            "r R......Y",
            "rr bb",
            "a13-a14",
            "d16-e16",
            "meany-cleared",
            "Put the piece upright in column a. That clears the red Meany at a16. At d16–e16, it "
            "clears no Meany.",
        ),
        (
            "r r R......Y",
            "ry rr",
            "a13-b13",
            "e16-f16 a12-a13",
            "meany-cleared",
            "Put the piece flat in columns a and b, red on the left. That clears the red Meany at"
            " a16. At e16–f16, it leaves that job to the next piece.",
        ),
        (
            "R......Y",
            "rb rr",
            "a15-a14",
            "a14-a15",
            "meany-buried",
            "Put the piece upright in column a, blue on top. The other way round, it buries the "
            "red Meany at a16 under blue. This way round, it does less harm.",
        ),
        (
            "R......Y",
            "rr bb",
            "a14-a15",
            "d16-e16",
            "meany-lined-up",
            "Put the piece upright in column a. That makes a line of three with the red Meany at "
            "a16. At d16–e16, it clears nothing, and adds to no useful line.",
        ),
        (
            "r R",
            "rr bb",
            "a13-a14",
            "d16-e16",
            "level-cleared",
            "Put the piece upright in column a. That clears the level. At d16–e16, it clears no "
            "Meany.",
        ),
        (
            "R......Y",
            "rb rr",
            "a15-b15 a13-a14",
            "d16-e16 a14-a15",
            "meany-cleared",
            "Put the piece flat in columns a and b, red on the left. Then the next piece clears "
            "the red Meany at a16. At d16–e16, this piece does not set that up.",
        ),
        (
            "r.... r.... R...b Y...B",
            "rb yy",
            "a12-b12",
            "d14-e14",
            "meany-cleared",
            "Put the piece flat in columns a and b, red on the left. That clears the red Meany at"
            " a15, which lies over another Meany. At d14–e14, it only makes a line of three with "
            "the blue Meany at e16.",
        ),
        (
            "r... ry.. ry.. BY..B",
            "ry bb",
            "a12-b12",
            "g16-h16",
            "chain",
            "Put the piece flat in columns a and b, red on the left. That sets off a double that "
            "clears the yellow Meany at b16. At g16–h16, it clears no Meany.",
        ),
        (
            "b b R......Y",
            "bb rr",
            "a12-a13",
            "d16-e16",
            "meany-dug-out",
            "Put the piece upright in column a. That uncovers the red Meany at a16. At d16–e16, "
            "it clears nothing, and adds to no useful line.",
        ),
        (
            "...Y" + " ." * 11,
            "bb rr",
            "h15-h16",
            "d3-d4",
            "entry-crowded",
            "Put the piece upright in column h. At d3–d4, it piles up to 2 rows from the top, "
            "where new pieces come in. At h15–h16, it is out of the way.",
        ),
        (
            "...R" + " ." * 14,
            "yb rr",
            "a16-b16",
            "d1-e1",
            "topped-out",
            "Put the piece flat in columns a and b, yellow on the left. At d1–e1, it reaches the "
            "top and ends the game. At a16–b16, it is out of the way.",
        ),
        (
            "Y" + " ." * 12,
            "bb rr",
            "g16-h16",
            "a2-a3",
            "buried-deeper",
            "Put the piece flat in columns g and h. At a2–a3, it leaves too little room above the"
            " yellow Meany at a4 to make a line. At g16–h16, it buries no Meany.",
        ),
        (
            "....bb.R",
            "yy rr",
            "a16-b16",
            "e14-e15",
            "colours-mixed",
            "Put the piece flat in columns a and b. At e14–e15, it lays yellow on the blue link "
            "at e16. At a16–b16, it keeps out of column e.",
        ),
        (
            "R .. B",
            "yy rr",
            "a15-b15",
            "g16-h16",
            "ledge-built",
            "Put the piece flat in columns a and b, tucked in at row 15. That builds a ledge "
            "beside the red Meany at a14, for a row to reach it. At g16–h16, it clears nothing, "
            "and adds to no useful line.",
        ),
    ],
)
def test_a_reason_is_the_weightiest_difference(rows, pieces, better, other, motif, words):
    found = explanation(rows, pieces, better, other)
    assert (found.reason.motif.name, explained(found)) == (motif, words)


def test_two_lines_at_once_are_no_double():
    found = explanation("ry. ry. RYB", "ry bb", "a13-b13", "g16-h16")
    assert found.reason.motif.name == "meany-cleared"
    assert "double" not in explained(found)


def test_every_meany_cleared_is_counted_and_outlined():
    found = explanation("ry. ry. RYB", "ry bb", "a13-b13 g16-h16", "g16-h16")
    assert "clears 2 Meanies (a16, b16)" in found.reason.words
    assert {"a16", "b16"} <= {*found.reason.lit} & {*found.better.steps[0].lit}
    assert found.other.steps[-1].caption == (
        "The better way clears 2 Meanies. This way clears none, and leaves 2 Meanies (a16, b16)."
    )


def test_a_move_that_clears_more_is_given_its_due():
    found = explanation("....r Y...r Y...R", "yr bb", "a14-b14", "d13-e13")
    assert "clears the red Meany at e16" in found.reason.words
    assert found.other.steps[-1].caption.startswith("This way clears more Meanies for now, 1 ")


def test_one_levels_pieces_are_not_compared_with_the_whole_games():
    assert not [*DOUBLELINK.valuation.account([Estimate(9)] * 61, 0, 0)]
    assert "9" not in DOUBLELINK.valuation.opening(Estimate(9))


def test_what_the_next_piece_could_do_anyway_is_no_reason():
    assert explanation("r R......Y", "bb rr", "c16-d16 a13-a14", "e16-f16 b16-c16").reason is None


def test_a_plan_places_the_next_piece_only_when_the_reason_needs_it():
    found = explanation("R......Y", "rb rr", "a15-b15 a13-a14", "d16-e16 a14-a15")
    assert [step.caption for step in found.better.steps] == [
        "The piece makes a line of two with the red Meany at a16.",
        "The next piece clears the red Meany at a16.",
    ]
    assert len(explanation("r R......Y", "rr bb", "a13-a14 c16-d16", "d16-e16").better.line) == 1


def test_each_placement_has_a_name_of_its_own():
    assert name_of(position("R", "rb"), RULES.read_move("c15-c16")) == (
        "upright in column c, red on top"
    )
    for number in range(1, 30):
        state = replace(position("R", "rb"), blocks=frozenset(scattered(number).items()))
        assert len({name_of(state, move) for move in RULES.moves(state)}) == len(RULES.moves(state))


@pytest.mark.parametrize(("speed", "show_next"), [(0, "yes"), (9, "yes"), (0, "no")])
def test_lines_are_legal_and_use_only_the_pieces_that_are_shown(speed, show_next):
    scene = DoubleLinkTable().scene(opening(1), Size(800, 600), Presentation())
    keys, lengths = {item.key for item in scene.items}, set()
    for state, played in islice(eager_game(speed + 1, level=12), 0, None, 4):
        state = replace(
            state, speed=speed, next_piece=state.next_piece if show_next == "yes" else None
        )
        view = RULES.view(state)
        odds = ENGINES.appraise(view, Effort.QUICK)
        assert odds.line == ENGINES.advise(view, Effort.QUICK).line
        for move in odds.moves:
            line = odds.line_of(move)
            after(RULES, state, line)
            lengths.add(len(line))
            assert line[0] == move
        found = ENGINES.explain(view, odds.line, odds.line_of(played))
        for plan, line in ((found.better, odds.line), (found.other, odds.line_of(played))):
            assert plan.line == line[: len(plan.line)]
            assert {key for step in plan.steps for key in step.lit} <= keys
        assert not found.reason or {*map(str, odds.best)} <= {*found.reason.lit}
    assert max(lengths) == (2 if show_next == "yes" else 1)


@pytest.mark.parametrize("pieces", [("rb", "ry"), ("rb", "yr")])
def test_a_hint_plans_for_the_next_piece_but_its_line_ends_where_a_new_one_shows(pieces):
    ranking = rank(ENGINES, RULES.view(position("r\nR", *pieces)), Effort.NORMAL)
    plan = ranking.explanation.better
    assert plan.steps[-1].caption == "The next piece clears the level."
    assert len(plan.line) == 2
    assert until_new(plan, ranking.remarks[0].before) == plan.line[:1]
    assert {each.line for each in ranking.remarks} == {(), plan.line[:1]}


def straight_drops(number, level):
    history = History(Record.numbered(DOUBLELINK, number, {"level": str(level)}))
    while not history.is_over:
        history.play(dropped(history.state.field, ENTRY).placement)
    return history


@pytest.mark.parametrize(("number", "level"), [(1486602625, 11), (2, 2), (5, 5), (15, 15)])
def test_piling_up_is_a_mistake_while_there_is_still_time(number, level):
    history = straight_drops(number, level)
    early = history.moves[:-2]
    remarks = [check(ENGINES, history.view_after(n), move) for n, move in enumerate(early)]
    assert "entry-crowded" in [each.why.motif.name for each in remarks if each.judgement.is_mistake]


def test_a_review_of_a_top_out_opens_where_the_trouble_began_and_counts_real_pieces():
    history = straight_drops(1486602625, 11)
    findings = review(history.record, ENGINES, lambda _share: None)
    title, summary, _proof, opens_at = Commentary(history, findings, name_of).headline()
    assert (title, opens_at) == ("The trouble began at move 4", 3)
    assert "the pile reached the top after 6 pieces." in summary
    assert [grade(each, DOUBLELINK.valuation) for each in findings.remarks[3:]] == [
        "Mistake: risks ending the game",
        "Mistake: risks ending the game",
        "Blunder: ends the game",
    ]


def test_the_coach_is_not_blamed_for_crowding_a_high_level():
    state, perils = opening(5, level=20, speed=9), set()
    for _piece in range(25):
        move = ENGINES.advise(RULES.view(state)).move
        remark = check(ENGINES, RULES.view(state), move)
        assert not remark.judgement.is_slip
        perils.add(remark.after.peril)
        state = RULES.play(state, move).state
    assert max(perils) > 0


def test_the_ordinary_player_clears_an_easy_level_and_gives_up_on_an_endless_one():
    _moves, outcome = play_out(RULES, opening(1, level=5), TEACHING.ordinary)
    assert outcome.status is Status.WON
    assert TEACHING.ordinary(RULES.view(replace(opening(1), placed=300))) is None


def test_a_link_that_hangs_over_a_gap_caps_nothing():
    found = explanation("...R" + " ." * 5 + " ....b ....b", "ry bb", "a16-b16", "d8-e8")
    assert "leaves yellow in the way above the two blue links at e15" in found.reason.words


def test_a_meany_that_neither_move_takes_is_accounted_for():
    found = explanation(".B b b B Y..R", "bb yr", "b10-b11", "g16-h16")
    assert found.other.steps[-1].caption.startswith(
        "A third move would clear the blue Meany at a15"
    )


@pytest.mark.parametrize("number", range(1, 5))
def test_what_the_words_claim_is_on_the_field_and_outlined(number):
    checked = 0
    for state, played in islice(eager_game(number, level=10), 0, 60, 2):
        odds = ENGINES.appraise(RULES.view(state), Effort.QUICK)
        rival = Shuffler(state.placed + 1).choice(list(odds.moves))
        for other in {played, rival} - {odds.best}:
            found = TEACHING.explain(RULES.hide(state), odds.line, odds.line_of(other))
            shown = {*map(str, (*state.field, *odds.best, *other))}
            assert {*found.lit} <= shown
            assert {*re.findall(r"(?:Meany|links?) at (\w\d+)", explained(found))} <= {*found.lit}
            for plan in (found.better, found.other):
                now = state
                for step in plan.steps:
                    placed = [cell for move in step.moves for cell in move]
                    assert {*step.lit} <= {*map(str, (*now.field, *placed))}
                    then = RULES.foresee(now, *step.moves) if placed else now
                    checked += check_claims(step.caption, now, then) if placed else 0
                    now = then
    assert checked > 20


def check_claims(caption, before, then):
    """Checks a caption against the fields before and after its move, and counts its claims."""
    old, new = ({str(cell): each for cell, each in s.field.items()} for s in (before, then))
    gone = re.findall(r"clears the (\w+) Meany at (\w+)", caption)
    for colour, cell in gone:
        assert (old[cell].colour.name.lower(), old[cell].form) == (colour, Form.MEANY)
        assert new.get(cell) != old[cell]
    touched = re.findall(r"(?:caps|lays \w+ on) the [\w ]+? at (\w)(\d+)", caption)
    touched += re.findall(r"buries the \w+ Meany at (\w)(\d+)", caption)
    for column, row in touched:
        assert f"{column}{int(row) - 1}" in new
    return len(gone + touched)
