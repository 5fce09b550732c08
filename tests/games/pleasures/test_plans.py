import re
from itertools import permutations

import pytest

from parlour.analysis.commentary import explained
from parlour.core.cards import DECK, Card
from parlour.core.rules import Status
from parlour.games.pleasures.coach.adviser import AdditionAdviser
from parlour.games.pleasures.ordinary import ordinary_move
from parlour.games.pleasures.plans.course import outs
from parlour.games.pleasures.plans.explaining import explain
from parlour.games.pleasures.sight import unseen_cards
from parlour.games.pleasures.teaching import TIPS
from parlour.search.budget import Budget
from parlour.search.coach import Effort
from tests.games.pleasures.positions import (
    ALL,
    LISTED,
    opening,
    played,
    position,
    reshuffled,
    small_position,
    wandering,
)


def ordinary_game(rules, number):
    states = [opening(rules, number)]
    while move := ordinary_move(rules, rules.view(states[-1])):
        states.append(rules.play(states[-1], move).state)
    return states


def explanation_of(rules, state, better, other=""):
    lines = ([rules.read_move(move) for move in line.split()] for line in (better, other))
    return explain(rules, rules.hide(state), *lines)


@pytest.mark.parametrize("game", LISTED)
def test_the_ordinary_player_plays_every_game_to_its_end(game):
    rules = LISTED[game]
    for number in range(1, 21):
        assert rules.outcome(ordinary_game(rules, number)[-1]).status is not Status.PLAYING


# Each has a game, a deal, the ordinary moves made so far, a motif, two lines and the reason.
SLIPS = [
    ("twelves", 715, 0, "reserve-spent",
     "9C+3C 7S+5S JS+AD 7H+5D TS+2H KS+QS KH+QH TH+2D TC+2S 8H+4S TD+2C 8D+4H KD+QD 9H+3S JH+AC "
     "8C+4C 6H+6D 8S+4D 7D+5H 9S+3D 7C+5C 9D+3H KC+QC 6S+6C JC+AH JD+AS",
     "9C+3H 7H+5D TS+2H KS+QS KH+QH TC+2D 8H+4C 8D+4D 7D+5S JS+AC 9S+3C 7S+5C 9D+3S JH+AH 6H+6D "
     "JC+AD 8S+4S TH+2C TD+2S 8C+4H KD+QD KC+QC",
     "Taking 9♣ + 3♥ uses up 9♣, which 3♣ needs, since its other partners are buried or wanted "
     "elsewhere. The reserve 3♥ is gone too, and no order of play wins. Taking 9♣ + 3♣ removes 3♣ "
     "now, and can clear the table."),
    ("twelves", 708, 11, "partner-taken",
     "8C+4D KD+QC 7D+5C KC+QH JD+AC 6H+6D 8S+4H 9C+3H TH+2D 7C+5H 8D+4C KH+QS TC+2C JC+AD TS+2H",
     "8D+4D KD+QS 7D+5C KC+QH JD+AC 6H+6D 8C+4H 9C+3H TH+2C",
     "Taking 8♦ + 4♦ uses up 4♦, so 8♣ has to take 4♥ instead. No order of play then wins. "
     "Taking 8♣ + 4♦ removes 8♣ now, and can clear the table."),
    ("twelves", 11, 0, "buried-partner",
     "TH+2H 9H+3H",
     "TH+2S",
     "Taking 10♥ + 2♠ leaves 2♥ covering its last partners, 10♠, 10♦ and 10♣. Taking 10♥ + 2♥ "
     "clears 2♥ now."),
    ("thirteens", 2, 7, "far-card-left",
     "7C+6D",
     "QC+AC",
     "Taking Q♣ + A♣ leaves A♠ behind, where few new cards will touch it. Taking 7♣ + 6♦ lets A♠ "
     "go later, and leaves A♣, nearer to where new cards arrive."),
    ("thirteens", 2, 8, "few-chances",
     "7C+6D",
     "9C+4S",
     "A♥ needs a queen, but after taking 9♣ + 4♠ no discard in sight brings a new card to it. "
     "Taking 7♣ + 6♦, then 9♣ + 4♦ and 10♠ + 3♣, brings 1 new card beside it, with three queens "
     "to come."),
    ("thirteens", 2, 9, "partner-taken",
     "7D+6C",
     "7D+6D",
     "Taking 7♦ + 6♦ takes the partner that 6♣ needs. Taking 7♦ + 6♣ still leaves 10♠ + 3♥ to "
     "follow, for 3 discards in a row against 1."),
    ("thirteens", 4, 21, "dead-end",
     "7C+6C 7D+6D QD+AH 7H+6H 5H-2 8C+5H 2C-2 JS+2C 4D-2 9D+4D",
     "7H+6D",
     "Taking 7♥ + 6♦ ends the game: it pulls 7♣ and 6♣ apart, and nothing else can go. Taking 7♣ "
     "+ 6♣ clears them while they touch. The whole table can then be cleared."),
    ("thirteens", 5, 4, "pair-parted",
     "7S+6D",
     "9C+4H",
     "Taking 9♣ + 4♥ pulls 7♠ and 6♦ apart. Taking 7♠ + 6♦ first still leaves 9♣ + 4♥ to follow, "
     "for 3 discards in a row against 1."),
    ("thirteens", 7, 4, "few-chances",
     "JC+2H",
     "JS+2S",
     "After taking J♠ + 2♠ and the discards in sight, only 10 of the 31 unseen cards would make "
     "another. Taking J♣ + 2♥ makes it 16 cards, by putting 6♥, 5♥ and 5♣ beside a new one."),
    ("thirteens", 7, 8, "pair-joined",
     "7D+6S",
     "7H+6S",
     "Taking 7♥ + 6♠ leaves 9♠ and 4♣ apart. Taking 7♦ + 6♠ brings them together. That makes 2 "
     "discards in a row against 1."),
    ("thirteens", 8, 0, "king-spent",
     "TD+3C",
     "KS",
     "Taking K♠ spends a discard that can be made at any time. Taking 10♦ + 3♣ saves K♠ for when "
     "you need its column to drop."),
    ("thirteens", 8, 10, "partner-taken",
     "7S+6S",
     "TS+3S",
     "Taking 10♠ + 3♠ takes the partner that 3♥ needs. Taking 7♠ + 6♠ lets 10♠ + 3♥ go too, for 4 "
     "discards in a row against 3."),
    ("thirteens", 15, 16, "few-chances",
     "7C+6D",
     "9S+4D",
     "After taking 9♠ + 4♦, only 2 of the 9 unseen cards would make a discard on arriving. "
     "Taking 7♣ + 6♦ makes it 3 cards, by putting 9♠, 4♥ and 4♦ beside a new one."),
    ("thirteens", 25, 22, "out-of-touch",
     "9S+4C 7C+6H 9C-2 9C+4H 7H-2 7H+6D 5C-2 8H+5C JS-2 JS+2H",
     "9S+4H 7C+6H",
     "After taking 9♠ + 4♥, the best play stops with 8 cards left, when 7♥ and 6♦ do not touch. "
     "Taking 9♠ + 4♣ leads to moving 7♥ to the space, which brings them together. The whole table "
     "can then be cleared."),
    ("thirteens", 279, 14, "out-of-touch",
     "7D+6D",
     "JC+2C",
     "Taking J♣ + 2♣ leaves J♠ with only 2♥ and 2♦ as partners, two columns away. Taking 7♦ + 6♦ "
     "keeps 2♣ for J♠."),
    ("thirteens", 704, 1, "few-chances",
     "TC+3S",
     "JD+2C",
     "If the next card is a 7, taking J♦ + 2♣ is sure to clear only 4 cards. Taking 10♣ + 3♠ "
     "clears 12, and the chance of that card is 3 in 35."),
    ("thirteens", 239, 16, "pair-joined",
     "7D+6H",
     "7S+6H",
     "Taking 7♠ + 6♥ leaves Q♦ and A♦ too far apart for one drop to join them. Taking 7♦ + 6♥ "
     "leaves Q♦ and A♦ one drop from touching."),
    ("fourteens", 1, 0, "reserve-spent",
     "deal",
     "KH+AC deal",
     "Taking K♥ + A♣ makes a space, but spends the reserve K♥. Dealing from the stock keeps it "
     "for the three aces still to be dealt, when it may free a deeper pile."),
    ("fourteens", 703, 9, "reserve-spent",
     "8C+6C TS+4S JS+3D 7H+7D TC+4H 9D+5D QD-4 8H+6S QD+2C KH-1 deal",
     "JS+3C 8C+6C 7H+7D TS+4H 3D-4 TC+4S 9D+5D deal",
     "Taking J♠ + 3♣ spends the reserve 3♣ on J♠. Taking 8♣ + 6♣ lets J♠ go with 3♦ from a pile, "
     "and keeps 3♣ for the two jacks still to be dealt."),
    ("fourteens", 12, 18, "discard-covered",
     "8S+6D TS+4C deal",
     "8S+6H deal",
     "Taking 8♠ + 6♥ clears only 2 cards before the next deal, and leaves 10♠ and 4♣. Taking 8♠ "
     "+ 6♦ leads to clearing 4 cards."),
    ("fourteens", 204, 16, "buried-partner",
     "QD+2D deal",
     "QH+2D deal",
     "Taking Q♥ + 2♦ leaves Q♦ covering 2♠, one of its own partners. Taking Q♦ + 2♦ clears Q♦ "
     "now."),
    ("fifteens", 23, 6, "most-shown",
     "8D+3S+3D+AD",
     "8D+6D+AD",
     "Taking 8♦ + 6♦ + A♦ brings only 3 new cards into play. Taking 8♦ + 3♠ + 3♦ + A♦ brings 4, "
     "and each is a chance of another discard."),
    ("fifteens", 51, 9, "no-sums",
     "KS+QS+JS+TS",
     "8C+4S+3S",
     "Taking 8♣ + 4♠ + 3♠ leaves A 2 5 5 7 7 9 9 still to go, and those cannot be split into "
     "15s. Taking K♠ + Q♠ + J♠ + 10♠ keeps the low cards for better sums."),
    ("fifteens", 478, 2, "chosen-early",
     "KH+QH+JH+TH",
     "5D+3C+2H+2D+2C+AC",
     "Taking 5♦ + 3♣ + 2♥ + 2♦ + 2♣ + A♣ spends low cards before you have to. Taking K♥ + Q♥ + "
     "J♥ + 10♥ spends none, and shows 4 new cards that may make a better sum with them."),
    ("seventeens", 1, 4, "stock-idle",
     "3S+2D+AH",
     "3S+2S+AS",
     "Taking 3♠ + 2♠ + A♠ uses A♠, which covers only 1 card. Taking 3♠ + 2♦ + A♥ uses A♥ "
     "instead, which has 17 cards waiting behind it in the stock."),
    ("seventeens", 1, 9, "stock-idle",
     "3C+2H+AD",
     "KH+4S 3C+2H+AD",
     "Taking K♥ + 4♠ spends cards that the centre may need. Taking 3♣ + 2♥ + A♦ first draws from "
     "the stock, and if that brings a 4 or a king, you can clear it and draw again."),
]  # fmt: skip


@pytest.mark.parametrize(("game", "deal", "moves", "motif", "better", "other", "words"), SLIPS)
def test_the_reason_for_a_slip(game, deal, moves, motif, better, other, words):
    rules = LISTED[game]
    reason = explanation_of(rules, ordinary_game(rules, deal)[moves], better, other).reason
    assert (reason.motif.name, reason.words) == (motif, words)


def test_of_two_twins_the_one_on_the_deeper_pile_goes():
    state = position("4C KC 8C|8D|9C|QC|5C" + "|" * 8, "9D")
    reason = explanation_of(LISTED["seventeens"], state, "9C+8C", "9C+8D").reason
    assert (reason.motif.name, reason.words) == (
        "short-pile",
        "Taking 9♣ + 8♦ uses 8♦, which covers nothing. "
        "Taking 9♣ + 8♣ uses 8♣ instead, which covers 2 cards.",
    )


def test_a_deal_that_leaves_a_space_unused():
    state = position("2C 5C||3C|4C|6C||", "9D QC JC TC 8C")
    reason = explanation_of(LISTED["fourteens"], state, "5C-2 deal", "deal").reason
    assert reason.words == (
        "Dealing from the stock leaves 5♣ covering 1 card when the deal comes. "
        "Moving 5♣ to the space first leaves less buried."
    )


def test_the_reason_is_about_the_move_advised_when_that_only_keeps_a_partner():
    rules = LISTED["seventeens"]
    state = played(rules, opening(rules, 11), "JC+6H", "KH+4C")
    found = explanation_of(rules, state, "9H+8H", "QS+5H")
    assert explained(found) == (
        "Discard 9♥ + 8♥. Taking Q♠ + 5♥ uses Q♠, which covers only 2 cards. Taking 9♥ + 8♥ keeps "
        "5♥ to go next with Q♥, which has 19 cards waiting behind it in the stock."
    )
    assert {*found.lit} == {"9H", "8H", "QS", "5H", "QH", "deck"}


def explanation_after(game, deal, moves, better, other):
    rules = LISTED[game]
    return explanation_of(rules, ordinary_game(rules, deal)[moves], better, other)


def test_a_step_says_how_it_parts_the_pair_that_the_reason_names():
    found = explanation_after("thirteens", 5, 4, "7S+6D", "9C+4H")
    assert (
        found.other.steps[0].caption
        == "Discard 9♣ + 4♥. That parts 7♠ and 6♦: 6♦ moves 1 place and 7♠ stays."
    )


def test_show_why_plays_the_sure_discards_after_the_line_has_ended():
    found = explanation_after("thirteens", 5, 4, "7S+6D", "9C+4H")
    assert [str(move) for move in found.better.line] == ["7S+6D"]
    assert next(str(step.moves[0]) for step in found.better.steps if step.is_sequel) == "9C+4H"
    assert found.other.steps[-1].caption == (
        "With 7♠ and 6♦ still on the table, that makes only 1 discard against the better plan’s 3."
    )


def test_show_why_plays_a_lost_line_up_to_its_knot():
    game, deal, moves, _motif, better, other, _words = SLIPS[1]
    assert explanation_after(game, deal, moves, better, other).other.steps[-1].caption == (
        "8♣ had to go with 4♥, which the better plan keeps for 8♠. "
        "8♠ needs 4♣ (under 7♣). 7♣ needs 5♥ (under 8♠)."
    )


def test_a_closing_caption_gives_no_count_of_the_stock_from_before_the_move():
    found = explanation_after("seventeens", 1, 4, "3S+2D+AH", "3S+2S+AS")
    assert found.other.steps[-1].caption == (
        "A♥ still fills a centre place, where the better plan draws a card."
    )


def test_a_kept_reserve_admits_the_card_that_it_leaves():
    state = position("3S 9C|2S AS|TD 8D|3C AH|2H KD||KH", "AC AD QC JC TC")
    found = explanation_of(LISTED["fourteens"], state, "KD+AS deal", "KH+AS KD+AH deal")
    assert found.reason.words == (
        "Taking K♥ + A♠ clears 2 more cards for now, but spends the reserve K♥. Taking K♦ + A♠ "
        "keeps it for the two aces still to be dealt, when it may free a deeper pile."
    )
    assert found.better.steps[-1].caption.startswith("That leaves A♥ on the table.")


def test_the_coach_admits_it_when_only_the_odds_tell_two_moves_apart():
    found = explanation_after("thirteens", 4019, 16, "7C+6C", "TS+3C")
    assert not found.reason
    assert found.better.purpose.startswith("No simple count sets it apart from taking 10♠ + 3♣.")


def test_moves_that_come_to_the_same_have_no_reason():
    state = position("6C 2C|7C JC|")
    assert not explanation_of(LISTED["thirteens"], state, "JC+2C 7C+6C", "7C+6C JC+2C").reason


@pytest.mark.parametrize(
    ("game", "piles", "deck", "words"),
    [
        ("tens", "9C|AC|2C" + "|" * 12, "8C", "Discard 9♣ + A♣. That draws 1 card from the stock."),
        ("thirteens", "6C|7C|", "", "Discard 7♣ + 6♣. That clears the table."),
        ("thirteens", "6C||7C", "",
         "Move 6♣ to the space. That prepares 7♣ + 6♣. The table can be cleared from here."),
        ("fourteens", "5C|2C|3C|4C|6C||", "9C QC JC TC 8C",
         "Deal from the stock. There is nothing to discard."),
        ("seventeens", "4C KC 9C|8C" + "|" * 11, "", "Discard 9♣ + 8♣. That turns up 1 card."),
    ],
)  # fmt: skip
def test_some_hints_in_full(game, piles, deck, words):
    rules = LISTED[game]
    view = rules.view(position(piles, deck))
    line = AdditionAdviser(rules).advise(view, Effort.QUICK, Budget()).line
    assert explained(explain(rules, view.position, line, ())) == words


def test_a_winning_line_turns_first_to_the_cards_that_the_losing_move_spent():
    rules = LISTED["twelves"]
    view, slip = rules.view(opening(rules, 9)), rules.read_move("TH+2C")
    adviser = AdditionAdviser(rules)
    usual = adviser.advise(view, Effort.NORMAL, Budget()).line
    line = adviser.appraise(view, Effort.NORMAL, Budget(), slip).line
    assert len(played(rules, view.position, *map(str, line)).discarded) == len(DECK)

    def wait(moves):
        return next(count for count, move in enumerate(moves) if {*move.cards} & {*slip.cards})

    assert line[0] == usual[0]
    assert wait(line) <= wait(usual)
    assert line != usual


def keys_named(words):
    cards = {str(Card.read(label)) for label in re.findall(r"(?:10|\w)[♣♦♥♠]", words)}
    return cards | ({"deck"} if "stock" in words else set())


def check_line(rules, state, line):
    """Plays the line in the real game, where only its last move may show a card."""
    unseen = unseen_cards(rules.hide(state))
    for move in line:
        assert unseen_cards(rules.hide(state)) == unseen
        state = rules.play(state, move).state
    return state


def check_explanation(rules, state, better, other):
    seen = rules.hide(state)
    found = explain(rules, seen, better, other)
    hidden = {*map(str, unseen_cards(seen))}
    for plan, line in ((found.better, better), (found.other, other)):
        assert plan.line
        assert plan.line == line[: len(plan.line)]
        end = check_line(rules, state, plan.line)
        steps = [step for step in plan.steps if step.is_sequel]
        sequel = [move for step in steps for move in (*step.skipped, *step.moves)]
        assert hidden.isdisjoint(str(card) for move in sequel for card in move.cards)
        played(rules, end, *map(str, sequel))
        foreseen = seen
        for move in (*plan.line, *sequel):
            foreseen = rules.foresee(foreseen, move)
        if held := re.search(r"stock (?:holds|is down to) (\d+)", plan.steps[-1].caption):
            assert int(held[1]) == len(foreseen.deck)
        for step in plan.steps:
            assert step.caption.endswith(".")
            assert {*step.lit} <= keys_named(step.caption)
            assert hidden.isdisjoint(keys_named(step.caption))
    assert {*found.lit} == keys_named(explained(found))
    assert hidden.isdisjoint(found.lit)
    assert "?" not in explained(found)
    assert bool(found.reason) != bool(found.better.purpose)
    if found.reason:
        assert found.reason.motif in TIPS
        assert not found.better.steps[-1].moves
        assert not found.other.steps[-1].moves
        assert "better" in found.other.steps[-1].caption
        assert keys_named(found.better.advice) <= {*found.reason.lit}


@pytest.mark.parametrize("deals", [1, pytest.param(10, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", [*LISTED, "touching and dealt"])
def test_the_coachs_lines_are_legal_and_are_explained_from_seen_cards(game, deals):
    rules = ALL[game]
    adviser = AdditionAdviser(rules)
    states = [state for number in range(deals) for state in wandering(rules, 7 + number, 12)]
    states += [small_position(rules, number, 10, number % 6) for number in range(6 * deals)]
    for state in filter(rules.moves, states):
        move = rules.moves(state)[-1]
        odds = adviser.appraise(rules.view(state), Effort.QUICK, Budget(), move)
        assert odds.line[0] == odds.best
        for line in (odds.line, odds.line_of(move)):
            check_line(rules, state, line)
        check_explanation(rules, state, odds.line, odds.line_of(move))


@pytest.mark.parametrize("deals", [1, pytest.param(10, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", ALL)
def test_any_two_moves_can_be_compared(game, deals):
    rules = ALL[game]
    states = [state for number in range(1, deals + 1) for state in wandering(rules, number, 15)]
    states += [small_position(rules, number, 10) for number in range(deals * 2)]
    for state in states:
        for better, other in permutations(rules.moves(state)[-3:], 2):
            check_explanation(rules, state, (better,), (other,))


@pytest.mark.parametrize("game", ["thirteens", "fifteens", "sixteens"])
def test_the_cards_counted_as_helpful_are_those_that_make_a_discard(game):
    rules, checked = LISTED[game], 0
    for number in range(1, 6):
        state = opening(rules, number)
        for move in rules.moves(state)[:2]:
            unseen = {*unseen_cards(rules.hide(state))}
            blank = rules.play(rules.hide(state), move).state
            helpful = set().union(*outs(rules, blank))
            for shuffle in range(10):
                real = rules.play(reshuffled(rules, state, shuffle), move).state
                new = [unseen & {*discard.cards} for discard in rules.discards(real.piles)]
                alone = [cards for cards in new if len(cards) == 1]
                assert all(cards <= helpful for cards in alone)
                checked += len(alone)
            assert helpful < unseen
    assert checked
