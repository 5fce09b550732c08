"""Plans and reasons in Poker Solitaire. Each count of outs is checked by trying every hand."""

import re
from functools import cache
from itertools import combinations, product
from statistics import fmean, median

import pytest

from parlour.analysis.commentary import explained
from parlour.core.cards import DECK, read_cards
from parlour.core.rules import Outcome, Status
from parlour.core.scene import Size
from parlour.core.shuffle import Shuffler
from parlour.core.table import Presentation
from parlour.games.poker.draws import draws_of
from parlour.games.poker.hands import Hand, best_hand
from parlour.games.poker.rules import COLUMNS, ROWS, RULES
from parlour.games.poker.table import PokerTable
from parlour.games.poker.teaching import TEACHING
from parlour.games.poker.valuation import ExpectedScore
from parlour.games.poker.wording import HAND_NAMES
from parlour.search.budget import Budget
from parlour.search.coach import Effort
from parlour.search.odds import Estimate, Odds
from parlour.search.playout import play_out
from parlour.valuation.base import Judgement
from tests.games.poker.test_coach import ADVISER, carelessly_played, position

STRAIGHT_FLUSHES = {Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH}
COUNTS_AS = {
    Hand.STRAIGHT_FLUSH: STRAIGHT_FLUSHES,
    Hand.FLUSH: {Hand.FLUSH, *STRAIGHT_FLUSHES},
    Hand.STRAIGHT: {Hand.STRAIGHT, *STRAIGHT_FLUSHES},
    Hand.FULL_HOUSE: {Hand.FULL_HOUSE},
}


def explanation(state, better, other=None):
    lines = ([RULES.read_move(each)] if each else [] for each in (better, other))
    return TEACHING.explain(state, *lines)


def grid(card, rows):
    cells = zip(RULES.moves(position(card)), rows.replace("|", "").split(), strict=False)
    return position(card, **{str(cell): each for cell, each in cells if each != "--"})


@pytest.mark.parametrize(
    ("state", "better", "other", "motif", "words"),
    [
        (
            grid("QH", "JC 8D -- -- -- | -- -- AH 6S -- | -- 4D -- 4S -- | 9C QD 9H -- -- | TC"),
            "e4",
            "c3",
            "rank-split",
            "Put Q♥ at e4. Q♥ makes two pairs in row 4, on the way to a full house, which needs "
            "9♦, 9♠, Q♣ or Q♠. At c3 it builds towards a flush (20 points) in column c, which "
            "adds less on average.",
        ),
        (
            grid("4D", "5H 4H 2S 3D"),
            "b2",
            "e1",
            "straight-given-up",
            "Put 4♦ at b2. Either cell makes a pair. At e1, 4♦ rules out a straight (15 points) "
            "in row 1, which needed any unseen A or 6 (8 cards).",
        ),
        (
            grid("9C", "2H -- -- -- -- | 7H -- -- -- -- | KH -- -- -- -- | -- 9D"),
            "c4",
            "a4",
            "flush-given-up",
            "Put 9♣ at c4. Either cell makes a pair. At a4, 9♣ rules out a flush (20 points) in "
            "column a, which needed 2 of 10 unseen hearts.",
        ),
        (
            grid("9C", "2H 7H KH -- -- | -- -- -- 9D"),
            "d3",
            "d1",
            "flush-given-up",
            "Put 9♣ at d3. Either cell makes a pair. At d1, 9♣ rules out a flush (20 points) in "
            "row 1, which needed 2 of 10 unseen hearts.",
        ),
        (
            grid("AC", "4C 4D 4S QH"),
            "a2",
            "e1",
            "four-given-up",
            "Put A♣ at a2. That builds towards a flush (20 points) in column a, which needs 3 of "
            "11 unseen clubs. At e1, A♣ rules out four of a kind (50 points) in row 1, which "
            "needed 4♥.",
        ),
        (
            grid("7C", "9C QD 9H QS"),
            "a2",
            "e1",
            "full-house-given-up",
            "Put 7♣ at a2. That builds towards a flush (20 points) in column a, which needs 3 of "
            "11 unseen clubs. At e1, 7♣ rules out a full house (25 points) in row 1, which needed "
            "9♦, 9♠, Q♣ or Q♥.",
        ),
        (
            grid("7C", "9C QD"),
            "c2",
            "c1",
            "third-rank",
            "Put 7♣ at c2. There it does little harm. At c1, 7♣ matches neither card in row 1, "
            "and so rules out a full house (25 points), which needed 3 more cards of rank 9 or Q.",
        ),
        (
            grid("2H", "5H -- -- -- -- | 9H -- -- -- -- | JH -- -- -- -- | KH"),
            "a5",
            "b5",
            "hand-completed",
            "Put 2♥ at a5. 2♥ completes a flush (20 points) in column a. At b5 it is alone in "
            "column b.",
        ),
        (
            grid("2H", "5H -- -- -- -- | 9H -- -- -- -- | JH"),
            "a4",
            "b4",
            "suit-split",
            "Put 2♥ at a4. 2♥ builds towards a flush (20 points) in column a, which needs any of "
            "9 unseen hearts. At b4 it is alone in column b.",
        ),
        (
            grid("TC", "4C -- JH 4S -- | AC -- AH -- -- | 5C -- 9H 5S 9C | 2C -- 7H 7S"),
            "e2",
            "a5",
            "straight-flush-given-up",
            "Put 10♣ at e2. Column a can wait for a flush, which needs any of 7 unseen clubs. At "
            "a5, 10♣ completes a flush (20 points) in column a but rules out a straight flush (75 "
            "points), which needed 3♣.",
        ),
    ],
)
def test_a_reason_is_the_weightiest_difference(state, better, other, motif, words):
    found = explanation(state, better, other)
    assert (found.reason.motif.name, explained(found)) == (motif, words)


def test_cells_that_are_alike_get_no_reason():
    assert explanation(grid("7H", "2C"), "b2", "c3").reason is None


def test_a_plan_outlines_the_row_and_the_column_and_the_other_ends_on_a_weighing():
    better, other, reason = explanation(grid("9C", "2H 7H KH -- -- | -- -- -- 9D"), "d3", "d1")
    assert [step.lit[:5] for step in better.steps[1:]] == [
        tuple(map(str, line)) for line in (ROWS[2], COLUMNS[3])
    ]
    assert [step.caption for step in other.steps] == [
        "9♣ goes to d1.",
        "9♣ rules out a flush (20 points) in row 1, which needed 2 of 10 unseen hearts. On "
        "average, row 1 will score 0 with this card, and 19 without it.",
        "9♣ makes a pair in column d, on the way to three of a kind, which needs 9♥ or 9♠. On "
        "average, column d will score 18 with this card, and 8 without it.",
        "In average points for these lines alone, d3 gains 15 (+5 in row 3, +10 in column d), "
        "while d1 loses 9 (−19 in row 1, +10 in column d). What decides it is that at d1, 9♣ rules "
        "out a flush (20 points) in row 1, which needed 2 of 10 unseen hearts.",
    ]
    assert {*reason.lit} == {"9C", "d1", "2H", "7H", "KH"}


@pytest.mark.parametrize("number", range(1, 41))
def test_outs_are_the_cards_of_some_way_to_finish_the_hand(number):
    shuffler = Shuffler(number)
    # A short deck makes matches, flushes and straights common, and some of them impossible.
    deck = shuffler.shuffled(card for card in DECK if card.rank in (1, 2, 3, 4, 5, 6, 13))
    line = tuple(sorted(deck[:10], key=lambda card: card.suit if number % 2 else 0))[
        : 3 + number % 3 // 2
    ]
    unseen, found = frozenset(deck[10:]), draws_of(line, frozenset(deck[10:]))
    ways = {way: best_hand((*line, *way)) for way in combinations(unseen, 5 - len(line))}
    for hand, hands in COUNTS_AS.items():
        outs = {card for way, made in ways.items() if made in hands for card in way}
        assert (hand in found) == bool(outs)
        if outs and found[hand].outs:
            assert (found[hand].outs, found[hand].needed) == (outs, 5 - len(line))


@cache
def ordinary_slips():
    found = []
    for number in range(1, 31):
        state = RULES.start(RULES.deal(number), {})
        while state.deck:
            view = RULES.view(state)
            odds, move = ADVISER.appraise(view, Effort.QUICK, Budget()), TEACHING.ordinary(view)
            if odds.gap(move) >= 2:
                why = TEACHING.explain(view.position, [odds.best], [move])
                found.append((view.position, odds.gap(move), why))
            state = RULES.play(state, move).state
    return found


def test_the_lines_add_up_to_about_the_coachs_gap():
    errors = []
    for _state, gap, why in ordinary_slips():
        caption = why.other.steps[-1].caption.replace("−", "-")
        totals = []
        for verb, total, parts in re.findall(r"(gains|loses) (\d+) \((.*?)\)", caption):
            totals.append(int(total) if verb == "gains" else -int(total))
            assert totals[-1] == sum(int(each.split()[0]) for each in parts.split(","))
        if totals:
            assert totals[0] > totals[1]
            errors.append(abs(totals[0] - totals[1] - gap))
    assert len(errors) > 0.9 * len(ordinary_slips())
    assert median(errors) < 1.5


def test_each_card_that_is_named_completes_the_hand_and_no_other_does():
    hands, checked = {name: hand for hand, name in HAND_NAMES.items()}, 0
    claim = rf"(builds towards|rules out) ({'|'.join(hands)}) \(\d+ points\) in (row|column) (\w)"
    for state, _gap, why in ordinary_slips():
        for step in (*why.better.steps, *why.other.steps[:-1]):
            if not (found := re.search(rf"{claim}, which need\w+ ([^.]*)", step.caption)):
                continue
            verb, name, way, label, named = found.groups()
            cells = ROWS[int(label) - 1] if way == "row" else COLUMNS["abcde".index(label)]
            line = state.cards_in(cells) + state.deck[:1] * (verb == "builds towards")
            if len(line) == 4 and "unseen" not in named:
                good = COUNTS_AS.get(hands[name], {hands[name]})
                unseen = set(DECK).difference(state.grid, state.deck[:1])
                outs = {card for card in unseen if best_hand((*line, card)) in good}
                assert set(re.split(", | or ", named)) == {card.label for card in outs}
                assert {f"unseen {card}" for card in outs} <= {*step.lit}
                checked += 1
    assert checked > 20


def test_a_hand_that_only_this_card_makes_possible_is_named():
    state = grid(
        "KS", "7C -- JH -- -- | 3C -- 6H -- -- | KC -- TH TS -- | QC QD 8H QS 8S | 9C -- 9H 9S"
    )
    closing = explanation(state, "d2", "e3").other.steps[-1].caption
    assert closing.endswith("a straight flush (75 points) in column d, which needs J♠.")


def test_a_hand_that_either_cell_rules_out_is_not_the_reason():
    rows = "AC AD 2H 2S 2D | 4C 4S -- 7S 9D | 6C 6D 8H 8S 8D | -- QD QH QS 5D | KC JC KH JS 7H"
    state = grid("3S", rows)
    assert "Either cell rules out a flush." in explained(explanation(state, "c2", "a4"))
    assert "in row 4" in explanation(state, "c2", "a4").reason.words


@pytest.mark.parametrize("error", [0, 1])
def test_a_loss_is_the_difference_of_the_figures_shown_and_has_one_judgement(error):
    valuation, judgements = ExpectedScore(), {}
    for top, gap in product(range(1400, 1420), range(125)):
        best, played = Estimate(top / 10, error), Estimate((top - gap) / 10, error)
        loss = int(f"{best.value:.0f}") - int(f"{played.value:.0f}")
        judgement = valuation.judge(Odds(best, {"best": best, "played": played}), "played", None)
        assert judgements.setdefault(loss, judgement) is judgement
        assert valuation.mark(best, played) == f"−{loss}"
        assert valuation.cost(best, played).startswith(f"gives up {loss} point")
        assert valuation.loss_label(best, played).startswith(f"−{loss} " if loss else "As good")
    assert [judgements[loss] for loss in (0, 1, 2, 4, 10)] == [*Judgement]


def test_a_gain_of_both_cells_is_not_given_as_the_reason():
    found = explanation(grid("KD", "7C 7H 7S 2C -- | -- -- -- -- KS"), "e3", "e1")
    assert found.better.purpose == "Either cell makes a pair."
    assert "unseen 7D" in found.other.steps[-1].lit


def test_a_card_that_matches_nothing_builds_no_full_house():
    captions = [step.caption for step in explanation(grid("9C", "6D"), "b1").better.steps]
    assert not any("towards a full house" in each or "of a kind" in each for each in captions)


def test_four_of_a_kind_needs_its_last_card_and_a_cell_for_it():
    def four(cards, seen=""):
        line = read_cards(cards)
        unseen = frozenset(DECK).difference(read_cards(f"{cards} {seen}"))
        return draws_of(line, unseen).get(Hand.FOUR_OF_A_KIND)

    assert four("4C 4D 4S QH").outs == {*read_cards("4H")}
    assert four("4C 4D 4S QH", seen="4H") is None
    assert four("4C 4D QH KH") is None


def test_plans_are_one_legal_move_and_light_the_lines_that_they_name():
    for number in range(1, 60):
        state = RULES.hide(carelessly_played(number, 2 + number % 22))
        keys = {
            item.key for item in PokerTable().scene(state, Size(800, 600), Presentation()).items
        }
        better, other = Shuffler(number).shuffled(RULES.moves(state))[:2]
        found = TEACHING.explain(state, [better], [other])
        assert (found.better.line, found.other.line) == ((better,), (other,))
        assert {key for plan in found[:2] for step in plan.steps for key in step.lit} <= keys
        named = [
            ROWS[int(row) - 1] if row else COLUMNS["abcde".index(column)]
            for row, column in re.findall(r"row (\d)|column (\w)\b", explained(found).lower())
        ]
        cards = {str(card) for line in named for card in state.cards_in(line)}
        assert {*found.lit} <= keys
        on_grid = {key for key in found.lit if "unseen" not in key}
        assert on_grid - {str(better), str(other), str(state.deck[0])} == cards
        assert len(explained(found)) <= 230
        assert not found.reason or found.reason.motif in TEACHING.tips


def test_the_ordinary_player_scores_about_115():
    games = (
        play_out(RULES, RULES.start(RULES.deal(n), {}), TEACHING.ordinary) for n in range(1, 61)
    )
    assert fmean(outcome.score for _moves, outcome in games) == pytest.approx(115, abs=10)


@pytest.mark.parametrize(
    ("coach", "given_up", "words"),
    [
        (195, 2.3, "Your play explains 2 points of the gap, and luck the other 38 points"),
        (195, 0.2, "The gap of 40 points is all luck"),
        (160, 5.4, "The gap of 5 points all came from your play."),
        (160, 12, "Your play cost 12 points, but your luck was 7 points better than the coach’s."),
        (150, 12, "Your play cost 12 points, but your luck was 17 points better than the coach’s."),
        (150, 0, "Your lead of 5 points is luck"),
        (155, 0, ""),
    ],
)
def test_play_and_luck_add_up_to_the_gap_to_the_coach(coach, given_up, words):
    values, outcome = [Estimate(125.4)] * 24 + [Estimate(155)], Outcome(Status.FINISHED, coach)
    assert ExpectedScore().gap_to_coach(values, given_up, outcome).partition(":")[0] == words
    assert ExpectedScore().gap_to_coach(values[1:], given_up, outcome) == ""


def test_the_account_adds_up_as_it_is_printed():
    assert list(ExpectedScore().account([Estimate(125.4), Estimate(155)], 1.6, 31.2)) == [
        "your play gave away 2 points",
        "the luck of the draw added 32 points to your score",
    ]
