"""The plans and reasons of Stained Glass, and the ordinary player."""

import re
from collections import Counter
from functools import cache
from itertools import chain, pairwise

import pytest

from parlour.analysis.commentary import explained
from parlour.core.errors import IllegalMoveError
from parlour.core.plans import Reason
from parlour.core.rules import after
from parlour.games.glass import facts
from parlour.games.glass.blame import against
from parlour.games.glass.coach.adviser import GlassAdviser
from parlour.games.glass.explaining import explain
from parlour.games.glass.faults import LONGEST_RELAY
from parlour.games.glass.order import beginning_with, by_strategy, chains
from parlour.games.glass.ordinary import ordinary_move
from parlour.games.glass.reach import least_to_use
from parlour.games.glass.rules import CELLS, RULES
from parlour.games.glass.valuation import GameLength
from parlour.games.glass.wording import stuck_remark
from parlour.search.budget import Budget
from parlour.search.coach import Effort
from parlour.search.odds import Estimate, Odds
from parlour.session.walkthrough import Part, Role, Walkthrough
from parlour.valuation.base import Judgement
from tests.games.glass.positions import drawn, jumps, ordinary_game

LONG_WIN = "f3-d3 f5-f3 f4-d2 f3-d3 d2-d4 d4-f6 f6-h4"
YELLOWS = "/.......Y..YY/.......Y/.......YG", "l2-j2 h3-h5 h5-j3 i4-k2 k2-i2 h2-j2"


def short_by(panes, error=0.5):
    return Estimate(60 + 2 * panes, error, shortfall=panes)


def explanation(rows, better, other=""):
    """The better line is put in order first, as it is in a review."""
    board = drawn(*rows.split("/"))
    return explain(board, against(board, jumps(better), jumps(other)), jumps(other))


@pytest.mark.parametrize(
    ("rows", "line", "purpose"),
    [
        (
            "V/.V/...R",
            "a1-c3",
            "That frees a mixture from a corner, where nothing can jump over it.",
        ),
        (
            "VRYB/....R/.RY",
            "d1-b1 a1-c1",
            "In 2 jumps you can free the violet in the corner at a1.",
        ),
        (
            ".G/.G/..R",
            "b1-b3",
            "That brings a mixture in from the edge, where few jumps can reach it.",
        ),
        (
            "/.RW",
            "b2-d2",
            "No win is in sight, so this plays for the fewest panes: 3.",
        ),
        (
            "/.RW/..YB",
            "b2-d2",
            "That takes apart the white at c2, which could jump only another white.",
        ),
        ("/.OOO/..R.R/..R", "b2-d2", "With three of one mixture in a row, one jump takes 4 panes."),
        ("/.RY.B", "b2-d2", "That clears the yellow at c2 before it is cut off."),
        ("RY.B", "a1-c1 c1-e1", "In 2 jumps you can leave a single pane, and win."),
    ],
)
def test_a_plan_says_what_it_is_for(rows, line, purpose):
    # Two more panes, far away, keep the game going where the line is not meant to end it.
    board = drawn(*rows.split("/"))
    if "win" not in purpose:
        board = board.repainted(dict.fromkeys(CELLS[-3:-1], drawn("R").colours[0]))
    assert explain(board, jumps(line), ()).better.purpose == purpose


@pytest.mark.parametrize(
    ("rows", "better", "other", "motif", "words"),
    [
        (
            "//...R/....BB..Y/......B.B",
            "d3-f5 f4-f6 i5-i3 f6-h4 i3-g5",
            "e4-c2 f4-h6 i4-i6 h6-j6",
            facts.STRANDED,
            "That clears the blue at e4 where it stands. Jumping e4 to c2 leaves the blue stuck "
            "at c2. The best play found then never clears c2, and leaves 2 panes, not 1.",
        ),
        (
            *YELLOWS,
            "h3-h1 l2-j2 h4-j4 i4-k4",
            facts.ISOLATED,
            "From there it can jump on, over i4. Jumping h3 to h1 leaves the yellow stuck at h1. "
            "The best play found then never clears h1, and leaves 3 panes, not 1.",
        ),
        (
            *YELLOWS,
            "h4-j4 h2-h4 l2-j2 h4-j4",
            facts.DEAD_END,
            "That clears the yellow at h4. Jumping h4 to j4 soon runs out of jumps. The best "
            "play found then never clears j4, and leaves 2 panes, not 1.",
        ),
        (
            "YVB/GVV",
            "a1-a3 b1-b3 c1-c3 a2-a4 c2-a4 c3-a3 a3-a5 a4-a6",
            "c1-a1",
            facts.CORNERED,
            "That puts no mixture in a corner. Jumping c1 to a1 "
            "puts green in the corner at a1, where nothing can jump over it.",
        ),
        (
            "///B.VB/RGY",
            "a4-c6 d4-b6 b6-b4 a5-c3 c3-c5 c4-c6",
            "c5-a5 a4-c6 d4-b4 c4-a4 a4-a6 a6-a4",
            facts.ON_EDGE,
            "That plan jumps over the green at b5, and adds no mixture to the edge. Jumping c5 to "
            "a5 puts orange on the edge at a5, where it is hard to clear. The best play found "
            "then leaves 2 panes, not 1.",
        ),
        (
            "////..WYY/...WB",
            "e6-c6 c6-c4 d6-b4 e5-c5 c5-a3 a3-c5 c4-c6",
            "d6-b4 d5-f5 e6-g4",
            facts.WHITE_LEFT,
            "That breaks up the white at d6 where it stands. Jumping d6 to b4 takes more panes, "
            "but leaves the white stuck for now at b4. The jumps then soon run out, with 4 panes "
            "left, not 1.",
        ),
        (
            "//.......R/.....BYY/.....R",
            "h3-h5 f5-f3 f3-h5",
            "g4-e4 h3-h5 e4-g6 g6-i4",
            facts.SPLIT,
            "That keeps the group whole. Jumping g4 to e4 cuts a group of panes in two, between "
            "f5 and h3. The shortest win found then takes 4 jumps, not 3.",
        ),
        (
            "//.OOO/..R",
            "b3-d3",
            "c4-c2",
            facts.BIG_TAKE,
            "With three of one mixture in a row, one jump takes 4 panes. Jumping c4 to c2 turns "
            "c3 yellow, when orange is needed there for b3 to jump over.",
        ),
    ],
)
def test_a_reason_is_the_difference_between_the_lines(rows, better, other, motif, words):
    found = explanation(rows, better, other)
    assert found.reason.motif == motif
    assert f"{found.better.purpose} {found.reason.words}".strip() == words


def last_slides(board, found):
    parts = [Part("", plan, Role.NEUTRAL) for plan in (found.better, found.other)]
    walk = Walkthrough(RULES, board, parts)
    return [walk.slides[span[-1]] for span in walk.spans]


def test_show_why_ends_on_the_won_board_and_then_on_the_pane_that_is_left():
    found = explanation(*YELLOWS, "h4-h2 l2-j2")
    won, stuck = last_slides(drawn(*YELLOWS[0].split("/")), found)
    assert (won.position.panes, stuck.position.panes, stuck.lit) == (1, 4, ("h2", "i4"))
    assert stuck.words == (
        "After 2 jumps the best play found is stuck, with h2 never cleared. It leaves 4 panes, "
        "where the better plan left 1. Only this ending has panes at h2, i4."
    )
    assert found.other.line == jumps("h4-h2")


def test_a_longer_win_is_stopped_where_the_shorter_ends():
    rows = "//.......R/.....BYY/.....R"
    found = explanation(rows, "h3-h5 f5-f3 f3-h5", "g4-e4 h3-h5 e4-g6 g6-i4")
    won, behind = last_slides(drawn(*rows.split("/")), found)
    assert (won.position.panes, behind.position.panes) == (1, 2)
    assert behind.words.startswith("After the same 3 jumps, the best play found still has 2 panes")


def test_a_distant_clash_is_no_reason_unless_an_ending_shows_its_cost():
    better = "b3-d3 d3-f3 f3-h3 h3-j3 j3-l3 l3-l5 l5-j5"
    found = explanation("//.RY.Y.Y.Y.Y/...........Y/..........B/..........R", better, "k6-k4")
    assert found.reason is None


@pytest.mark.parametrize(
    ("best", "played", "mark"),
    [((50, 0), (54, 0), "+4 moves"), ((50, 0), (52, 1), "no win"), ((60, 3), (74, 10), "+7 panes")],
)
def test_the_list_marks_a_slip_in_the_terms_of_its_note(best, played, mark):
    values = (Estimate(value, shortfall=shortfall) for value, shortfall in (best, played))
    assert GameLength().mark(*values) == mark


def test_lines_that_end_alike_get_no_reason():
    assert explanation("/.RY", "b2-d2", "c2-a2").reason is None


def test_a_line_is_reordered_only_where_its_jumps_share_no_cell():
    board, line = drawn("V", ".V", "", "....RY.B"), jumps("e4-g4 g4-i4 a1-c3")
    assert by_strategy(board, line) == jumps("a1-c3 e4-g4 g4-i4")
    assert beginning_with(line[2], line) == jumps("a1-c3 e4-g4 g4-i4")
    assert beginning_with(line[1], line) is None
    assert against(board, line, jumps("f4-d4 a1-c3"))[0] == line[0]


@cache
def compared(number):
    """Returns each late board of an ordinary game, with the best line and the ordinary jump's."""
    record, adviser, found = ordinary_game(number), GlassAdviser(RULES), []
    for count in range(24, len(record.moves)):
        board, played = record.up_to(count).last_state(), record.moves[count]
        odds = adviser.appraise(RULES.view(board), Effort.QUICK, Budget(), played)
        assert after(RULES, board, odds.line).panes == odds.position.shortfall + 1
        found.append((board, odds.line, odds.line_of(played)))
    return found


@pytest.mark.parametrize("number", range(1, 4))
def test_plans_are_true_beginnings_of_their_lines_and_light_what_they_name(number):
    for board, *lines in compared(number):
        found = explain(board, *lines)
        assert len(explained(found)) <= 270
        worded = [(f"{found.better.advice} {found.better.purpose}", found.better.lit)]
        for plan, line in zip(found[:2], lines, strict=True):
            assert 0 < len(plan.line) <= LONGEST_RELAY
            assert plan.line == line[: len(plan.line)]
            worded += [(step.caption, step.lit) for step in plan.steps]
        if found.reason:
            worded.append((found.reason.words, found.reason.lit))
            assert last_slides(board, found)[0].position == after(RULES, board, lines[0])
        for words, lit in worded:
            assert {*lit} == {str(cell) for cell in CELLS if str(cell) in words}


def named(pattern, words):
    names = re.findall(pattern.replace("#", "([a-l][1-6])"), words)
    return [cell for cell in CELLS if str(cell) in names]


def in_play(board):
    return {cell for jump in RULES.moves(board) for cell in (jump.start, jump.middle)}


def test_every_claim_of_a_reason_holds_by_the_rules():
    checked = Counter()
    for board, better, other in chain.from_iterable(map(compared, range(1, 4))):
        found = explain(board, better, other)
        if not found.reason:
            continue
        words, plan, left = explained(found), found.better.line, after(RULES, board, other[:1])
        for pattern in ("# is stuck", "stuck (?:for now )?at #", "#, which is stuck"):
            for cell in named(pattern, words):
                checked["stuck"] += 1
                assert left[cell]
                assert cell not in in_play(left)
        for cell in named("never clears #", words):
            checked["left"] += 1
            assert after(RULES, board, other)[cell]
            assert not after(RULES, board, better)[cell]
        for cell in named("# (?:gets|can jump) out", words):
            checked["out"] += 1
            assert plan[-1].start == cell
        for cell in named(r"(?:clears|breaks up|you can jump over) the \w+ at #", words) + named(
            "# can be jumped once", words
        ):
            checked["jumped"] += 1
            assert plan[-1].middle == cell
        for cell in named(r"takes away the \w+ at #", words):
            checked["removed"] += 1
            assert (bool(board[cell]), bool(left[cell])) == (True, False)
            assert any(cell in jump.cells for jump in plan)
        if re.search(r"so \w+ is stuck|while it can still", words):
            with pytest.raises(IllegalMoveError):
                after(RULES, left, plan)
        if count := re.search(r"(In|chain of) (\d+) jumps", words):
            assert len(plan) == int(count[2]) + (count[1] != "In")
        for name, colour in re.findall(
            r"(?:once|and) ([a-l][1-6]) (?:is|holds) (a primary|\w+)", words
        ):
            checked["needed"] += 1
            (cell,) = named("#", name)
            made = after(RULES, board, plan[:-1])[cell]
            assert made.panes == 1 if colour == "a primary" else made.spoken == colour
        if count := re.search(r"touches the (\d+) panes", remark := found.other.steps[1].caption):
            checked["group"] += 1
            cells = named("#", remark[count.end() :].partition(".")[0])
            assert sum(board[cell].panes for cell in cells) == int(count[1])
            assert not any(cell in jump.cells[:2] for cell in cells for jump in other)
            assert not any(after(RULES, board, better)[cell] for cell in cells)
        takes_more = left.panes < after(RULES, board, better[:1]).panes
        if found.reason.motif is not facts.FAR_AHEAD:
            assert ("takes more panes" in words) == takes_more
        assert explain(board, other, better).reason is None
    assert checked.keys() == {"stuck", "left", "out", "jumped", "removed", "group", "needed"}


def test_a_slips_plan_has_no_jump_that_its_last_can_do_without():
    for board, *lines in compared(1) + compared(2):
        found = explain(board, *lines)
        if found.reason and "stuck" in found.reason.words:
            assert len(chains(found.better.line)[-1]) == len(found.better.line)


@pytest.mark.parametrize(
    ("best", "played", "motif", "is_dead", "judgement"),
    [
        (Estimate(52), Estimate(60, 1.5), facts.FAR_AHEAD, False, Judgement.GOOD),
        (Estimate(52), Estimate(70, 0), facts.FAR_AHEAD, False, Judgement.MISTAKE),
        (Estimate(52), Estimate(60, 1.5), facts.ON_EDGE, False, Judgement.MISTAKE),
        (Estimate(52), Estimate(60, 1.5), facts.BIG_TAKE, False, Judgement.INACCURACY),
        (Estimate(52), Estimate(55, 3), facts.ON_EDGE, False, Judgement.INACCURACY),
        (Estimate(52), Estimate(70, 3), facts.ON_EDGE, False, Judgement.INACCURACY),
        (Estimate(52), Estimate(54, 3), facts.ON_EDGE, False, Judgement.GOOD),
        (Estimate(52), short_by(1), facts.FAR_AHEAD, False, Judgement.GOOD),
        (Estimate(52), short_by(3), facts.FAR_AHEAD, False, Judgement.GOOD),
        (Estimate(52), short_by(3), facts.TOO_SOON, False, Judgement.BLUNDER),
        (Estimate(52), short_by(8), facts.FAR_AHEAD, False, Judgement.BLUNDER),
        (Estimate(52), short_by(1, error=0), facts.FAR_AHEAD, False, Judgement.BLUNDER),
        (Estimate(52), short_by(1), facts.TOO_SOON, False, Judgement.GOOD),
        (Estimate(52), short_by(1), facts.STRANDED, False, Judgement.BLUNDER),
        (Estimate(52), short_by(9, error=2), facts.TOO_SOON, False, Judgement.GOOD),
        (short_by(2), short_by(4), facts.TOO_SOON, False, Judgement.GOOD),
        (short_by(2), short_by(4), facts.STRANDED, False, Judgement.INACCURACY),
        (short_by(2), short_by(4), facts.STRANDED, True, Judgement.GOOD),
        (short_by(2), short_by(7), facts.FAR_AHEAD, False, Judgement.GOOD),
        (short_by(2), short_by(13), facts.FAR_AHEAD, False, Judgement.MISTAKE),
        (short_by(2), short_by(22), facts.DEAD_END, False, Judgement.MISTAKE),
        (short_by(2), short_by(22), facts.DEAD_END, True, Judgement.MISTAKE),
    ],
)
def test_a_gap_is_judged_by_its_size_and_by_whether_a_fault_shows(
    best, played, motif, is_dead, judgement
):
    ours, theirs = jumps("a1-c1 a2-c2")
    odds = Odds(best, {ours: best, theirs: played}, (ours,), is_dead, {theirs: (theirs,) * 60})
    assert GameLength().judge(odds, theirs, Reason(motif, "")) is judgement


def test_the_ordinary_player_takes_the_most_panes_until_the_game_ends():
    record = ordinary_game(1)
    boards = [record.up_to(count).last_state() for count in range(len(record.moves) + 1)]
    for board, following in pairwise(boards):
        fewest = min(RULES.play(board, jump).state.panes for jump in RULES.moves(board))
        assert following.panes == fewest
    assert not RULES.moves(boards[-1])
    assert ordinary_move(RULES.view(boards[-1])) is None


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        (".ROV", "A jump from b1 over c1 cannot land on the violet at d1."),
        (".OG", "It can jump only orange or white."),
        (".RG", "It can jump only a primary, or a mixture with red in it."),
    ],
)
def test_a_stuck_pane_is_told_why_it_has_no_jump(rows, why):
    assert stuck_remark(drawn(rows), CELLS[1]).endswith(f"nothing can jump over it. {why}")


def test_a_sequel_is_the_very_jump_that_the_better_line_makes_later():
    sequels = 0
    for board, better, other in chain.from_iterable(map(compared, range(1, 4))):
        steps = explain(board, better, other).better.steps
        made = tuple(chain.from_iterable((*step.skipped, *step.moves) for step in steps))
        assert made == better[: len(made)]
        sequels += sum(step.is_sequel for step in steps)
    assert sequels


def test_a_longer_win_is_blamed_on_a_jump_that_takes_too_little():
    found = explanation("/..RYR/..RR.R", "c2-e2 c3-e3 e2-e4 f3-d5", "c2-e4 d2-f2 f2-f4 f4-d4 c3-e5")
    assert found.reason[:2] == (
        facts.BIG_TAKE,
        "Jumping c2 to e4 takes only 1 pane, where c2 to e2 takes 2. The shortest win found then "
        "takes 5 jumps, not 4.",
    )


def test_the_jumps_that_it_takes_to_use_a_pane_are_those_of_a_plain_search():
    counts = Counter()
    for board, *_lines in compared(1)[-12:]:
        boards, least = {board}, {}
        for count in 1, 2, 3:
            least = {cell: count for each in boards for cell in in_play(each)} | least
            boards = {RULES.play(each, jump).state for each in boards for jump in RULES.moves(each)}
        for place, cell in enumerate(CELLS):
            assert least_to_use(bytes(board.colours), place) == least.get(cell, 4)
        counts.update(least.values())
    assert counts.keys() == {1, 2, 3}


def test_a_pair_that_is_jumped_away_from_a_stuck_pane_goes_the_wrong_way():
    found = explanation("/...R.RY/......R", "g2-e2 d2-f2 f2-h4", "f2-h2 h2-f4")
    assert explained(found) == (
        "Jump the yellow at g2 to e2. The red at d2 can jump out once e2 holds a primary. This "
        "jump sets that up. Jumping f2 to h2 goes the wrong way, so d2 is stuck. The best play "
        "found then leaves 2 panes, not 1."
    )
