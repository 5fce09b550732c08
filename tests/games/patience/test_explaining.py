import random
import re
from dataclasses import replace
from functools import cache

import pytest

from parlour.analysis.commentary import explained
from parlour.core.cards import DECK
from parlour.core.rules import after
from parlour.core.scene import CardBack, Size
from parlour.core.table import Presentation
from parlour.games.patience.coach.adviser import PatienceAdviser
from parlour.games.patience.explaining import explain
from parlour.games.patience.facts import CLUES, TIPS
from parlour.games.patience.ordinary import ordinary_move
from parlour.games.patience.plays import is_seen
from parlour.games.patience.rules import RULES
from parlour.games.patience.state import TWIST
from parlour.games.patience.table import PatienceTable
from parlour.search.budget import Budget
from parlour.search.coach import Effort
from parlour.session.walkthrough import Part, Role, Walkthrough
from tests.games.patience.positions import (
    every_option,
    is_won,
    opening,
    position,
    random_walk,
    reshuffled,
    small_position,
)

BY_LABEL = {card.label: card for card in DECK}


def line(text):
    return tuple(map(RULES.read_move, text.split()))


def named(words):
    return {BY_LABEL[label] for label in re.findall(r"(?:10|\w)[♣♦♥♠]", words)}


FULL = ("KS", "2H", "2D", "2C")
"""These piles take nothing, and leave no space for a king."""

IDEAS = {
    "early-off": (
        position("9S 8S / 2C", "3D", off=(0, 2, 0, 0)),
        ("2C-2", "3D-F"),
        "Play 2♣ on 3♦. That turns up a card in the deepest pile. Playing 3♦ to the foundation "
        "leaves 2♣ with no card to go on, so the pile under it stays shut.",
        "Now 2♣ has nowhere to go. With the cards seen, only the better way opens the pile under "
        "2♣, which has 2 hidden cards.",
    ),
    "no-home": (
        position("2S / 8C", "9H", stock="8S", turned=1),
        ("8C-2", "8S-2"),
        "Play 8♣ on 9♥. That turns up the last hidden card of its pile. Playing 8♠ takes the "
        "place that 8♣ needs, so the pile under it stays shut.",
        "Now 8♣ has nowhere to go. With the cards seen, only the better way opens the pile under "
        "8♣, which has 1 hidden card.",
    ),
    "deep-pile": (
        position("2S 3S / 8C", "9H", "4S / 8S"),
        ("8C-2", "8S-2"),
        "Play 8♣ on 9♥. That turns up a card in the deepest pile. Playing 8♠ on 9♥ turns up a "
        "card, but takes the place that 8♣ needs, so the pile under it stays shut.",
        "Now no card in sight can take 8♣. Each way turns up a card, but with the cards seen, "
        "only the better way opens the deeper pile, with 2 hidden cards under 8♣ instead of 1.",
    ),
    "wrong-king": (
        position("", "2S / QS", "5C", "5S", "9C", "9S", "7C", stock="KC KH", turned=1),
        ("twist KH-1 QS-1", "KC-1"),
        "Draw until K♥ shows, and play it to the space. That gives Q♠ a place, which turns up a "
        "card. Playing K♣ takes the space that K♥ needs. The move therefore keeps Q♠ stuck on 1 "
        "hidden card.",
        "Now K♥ has nowhere to go. With the cards seen, only the better way opens the pile under "
        "Q♠, which has 1 hidden card.",
    ),
    "covered-card": (
        position("9S / 3H", stock="2C", turned=1, off=(0, 0, 2, 0)),
        ("3H-F", "2C-1"),
        "Play 3♥ to the foundation. That turns up the last hidden card of its pile. Playing 2♣ "
        "covers 3♥, so the pile under it stays shut.",
        "Now 3♥ is covered, so it cannot go to its foundation. With the cards seen, only the "
        "better way opens the pile under 3♥, which has 1 hidden card.",
    ),
    "out-of-reach": (
        position("2S / 7D", "9H", "5H", *FULL, stock="KC 4S KD JC JD 8S KH", turned=2),
        ("twist twist twist twist twist 8S-2 7D-2", "4S-3"),
        "Draw until 8♠ shows in the next pass, and play it on 9♥. That gives 7♦ a place, which "
        "turns up a card. Playing 4♠ leaves 8♠ out of reach. The move therefore keeps 7♦ stuck on "
        "1 hidden card.",
        "Now 8♠ could go on 9♥, but no draw reaches it. With the cards seen, only the better way "
        "opens the pile under 7♦, which has 1 hidden card.",
    ),
    "passed-card": (
        position("2S / 7D", "9H", stock="KC 8S JC JD KH", turned=2),
        ("8S-2 7D-2", "twist"),
        "Play 8♠ on 9♥. That gives 7♦ a place, which turns up a card. Drawing now lets 8♠ slip "
        "out of reach. The move therefore keeps 7♦ stuck on 1 hidden card.",
        "Now 8♠ could go on 9♥, but no draw reaches it. With the cards seen, only the better way "
        "opens the pile under 7♦, which has 1 hidden card.",
    ),
    "idle-build": (
        position("4C / 7D", "8S", "5H", stock="4S", turned=1),
        ("7D-2", "4S-3 7D-2"),
        "Play 7♦ on 8♠. That turns up the last hidden card of its pile. See the card under 7♦ "
        "first, since 4♠ can wait. Playing it now leaves no place for the hidden 4♣, which may be "
        "the new card.",
        "Now no card in sight can take the hidden 4♣. Both ways turn up the card under 7♦, but "
        "only the better way shows you the new card before you give up the place that the hidden "
        "4♣ needs.",
    ),
    "idle-draw": (
        position(
            *(
                "3D 2S",
                "4C / 7H 6S",
                "4D / 3S 2D",
                "4H / QC",
                "4S / JS TH 9S 8H 7C",
                "5D / KD QS",
                "5H / 3C",
            ),
            stock="KC 8D KH TS TC 6C AD QH JD 9H JC 9C 5S 5C 2C 6D 7D",
            turned=9,
            off=(1, 0, 2, 0),
        ),
        ("twist twist 2C-F 3C-F", "JD-4 twist twist 2C-F 3C-F"),
        "Draw until 2♣ shows, and play it to the foundation. That lets 3♣ follow it, which turns "
        "up a card. See the card under 3♣ first, since J♦ can wait. Playing it now ends with 6♦ "
        "out of reach. You will want 6♦ if the new card is 4♦ or 4♥.",
        "Now 6♦ could go on 7♣, but no draw reaches it. Both ways turn up the card under 3♣, but "
        "only the better way can then free K♦.",
    ),
    "unseen-hand": (
        position("2S 3S / 8D", "9S", stock="KC KD 8H JC JD JH", turned=3, unseen=3),
        ("twist", "8H-2"),
        "Draw, to look through the stock. 3 cards are still unseen. Leave 8♥, and wait for 8♦. "
        "Playing 8♥ takes the place that 8♦ needs, so the pile under it stays shut.",
        "Now 8♦ has nowhere to go. With the cards seen, only the better way opens the pile under "
        "8♦, which has 2 hidden cards.",
    ),
    "last-pass": (
        position(
            "7S", "8D", "2S / KS", "3C", "3S", "JC", "JS", stock="5C", turned=1, idle_passes=2
        ),
        ("7S-2 KS-1", "twist"),
        "Play 7♠ on 8♦. That makes a space for K♠, which turns up a card. Turning the waste over "
        "a third time loses the game, while 7♠ can still move.",
        "That was the third pass with no card moved, so the game is lost. The better way moves a "
        "card, and the game goes on.",
    ),
}


@pytest.mark.parametrize("motif", IDEAS)
def test_each_idea_is_put_into_words(motif):
    state, lines, words, upshot = IDEAS[motif]
    explanation = explain(state, *map(line, lines))
    assert (explanation.reason.motif.name, explained(explanation)) == (motif, words)
    assert explanation.other.steps[-1][:2] == ((), upshot)


def test_every_motif_is_tested_and_has_a_tip_and_a_clue():
    assert {motif.name for motif in TIPS} == {motif.name for motif in CLUES} == set(IDEAS)


def test_a_card_and_its_draws_are_one_step_and_the_plan_is_named_for_the_card():
    state, (better, _), *_ = IDEAS["out-of-reach"]
    plan = explain(state, line(better), ()).better
    assert [(len(step.moves), step.caption) for step in plan.steps] == [
        (6, "Draw until 8♠ shows in the next pass, and play it on 9♥. That gives 7♦ a place."),
        (1, "7♦ goes on 8♠, which uncovers a hidden card."),
        (
            0,
            "Now a hidden card can be turned up. (This preview keeps uncovered cards face down.)",
        ),
    ]
    assert (plan.name, plan.lit) == ("8♠ on 9♥", ("strip 8S", "9H", "7D"))


def test_a_harm_that_comes_after_the_line_names_the_card_that_stays_stuck():
    state = position("2S / 4D", "5C", "3S / 7D", "9H", stock="KC 8S JC JD KH", turned=2)
    assert explain(state, line("4D-2"), line("twist 4D-2")).reason.words == (
        "Drawing now lets 8♠ slip out of reach. The move therefore keeps 7♦ stuck on 1 hidden card."
    )


def test_a_move_may_take_the_place_that_a_run_needs_to_get_off_a_card():
    state = position("2S / 9C 8H", "9S", stock="8D", turned=1, off=(8, 0, 0, 0))
    assert explain(state, line("8H-2 9C-F"), line("8D-2")).reason.words == (
        "Playing 8♦ leaves 8♥ no way to get off 9♣, so the pile under it stays shut."
    )


def told(state, better, other):
    """Returns the reason, and the remarks that end the two plans."""
    plan, worse, reason = explain(state, line(better), line(other))
    return reason.words, plan.steps[-1].caption, worse.steps[-1].caption


def test_a_card_that_the_other_line_reaches_too_is_not_said_to_be_missed():
    state = position("2S / 7D", "9H", "5H", "QS", stock="KC 4S KD JC JD 8S JH", turned=2)
    better, other = "twist " * 5 + "8S-2 7D-2", "4S-3 twist twist JH-4 8S-2 7D-2"
    assert told(state, better, other) == (
        "Playing 4♠ leaves no place for the hidden 4♣, which may be blocking a pile.",
        "The hidden 4♣ is in one of the piles. When it turns up, it can move to 5♥. (This preview"
        " keeps uncovered cards face down.)",
        "Now no card in sight can take the hidden 4♣. Both ways turn up the card under 7♦, but "
        "only the better way keeps a place for the hidden 4♣, which could otherwise block a pile.",
    )


def test_a_stored_line_of_one_draw_still_has_a_reason():
    state = position("2S / 7D", "9H", "5H", *FULL, stock="KC 4S KD JC JD 8S KH", turned=2)
    assert told(state, "twist", "4S-3")[0] == (
        "Playing 4♠ leaves 8♠ out of reach. The move therefore keeps 7♦ stuck on 1 hidden card."
    )


def test_a_like_card_of_the_stock_is_wanted_for_the_cards_that_it_uncovers():
    state = position("2S / 4D", "9S", *FULL, "4H", stock="KC AD 8D JC JS 8H 5H", turned=6, unseen=1)
    assert told(state, "twist", "8H-2") == (
        "Leave 8♥, and wait for 8♦. Playing 8♥ takes the place of 8♦, and playing 8♦ would bring "
        "A♦ into reach. The move therefore keeps 2♦ from leaving its pile to make a space.",
        "Moving 2♦ has emptied a pile, and only an empty pile can take a king. (This preview "
        "keeps unseen cards face down.)",
        "Now 8♦ has nowhere to go. With the cards seen, only the better way moves 2♦, which makes "
        "a space for a king.",
    )


def test_waiting_is_not_called_free_if_the_card_will_not_come_round_again():
    state = position("2S / 4D", "9S", stock="JC 8H JS 6C 6S", turned=2, unseen=3)
    assert told(state, "twist", "8H-2") == (
        "Let 8♥ go by, since playing it turns up nothing, and leaves no place for the unseen 8♦, "
        "which may be blocking a pile.",
        "If the unseen 8♦ turns up on a pile, it can move to 9♠ and uncover a card. (This preview"
        " keeps unseen cards face down.)",
        "Now no card in sight can take the unseen 8♦. Only the better way keeps a place for the "
        "unseen 8♦, which could otherwise block a pile.",
    )


def test_a_move_that_turns_up_a_card_is_given_its_due():
    state = position("2S 3S / 8D", "9S", stock="JC JS 6C", unseen=3)
    assert told(state, "twist", "8D-2") == (
        "Waiting is free: 8♦ can still move later. Moving it now fills 9♠ before you know whether "
        "8♥ is in the stock and needs it.",
        "If 8♥ shows in the stock, you can choose which of the two gets 9♠. If it does not, move "
        "8♦ then, and you have lost nothing. You can still free 8♦ afterwards. (This preview "
        "keeps unseen cards face down.)",
        "Now no card in sight can take 8♥, which may be stuck in the stock. Both ways can turn up "
        "the card under 8♦, but only the better way lets you choose, and playing 8♥ could bring "
        "other cards of the stock into reach.",
    )


def test_a_card_of_the_stock_is_kept_for_a_pile_that_will_need_it():
    state = position("5S / 7D", "8S", "4C 5C / 2H", stock="3S", turned=1, draw=1, off=(3, 2, 0, 2))
    assert told(state, "7D-2", "3S-F 7D-2") == (
        "See the card under 7♦ first, since 3♠ can wait. Playing it now loses a place that 2♥ may "
        "need.",
        "You can still go on to play 3♠, so waiting lost nothing. 3♠ is still in the stock. Once "
        "it is on a pile, 2♥ can move onto it. (This preview keeps uncovered cards face down.)",
        "Both ways turn up the card under 7♦, but only the better way keeps 3♠ in play, as a "
        "place for 2♥.",
    )


def test_a_card_that_comes_round_again_is_drawn_again_and_left():
    state = position("9S / 4D", *FULL, stock="JC JS AH 6C 6S 9C 9D", turned=3, unseen=4)
    assert told(state, "twist", "AH-F") == (
        "Waiting is free: A♥ comes round again. Playing it now changes which cards the next pass "
        "shows, before you know which you need.",
        "A♥ is ready to play. By now you would know the whole stock, and could first take any "
        "raised card that you need. (This preview keeps unseen cards face down.)",
        "The cards marked 1× will not come round again, even if you need them. Only the better "
        "way lets you see the whole stock before you change which cards come round.",
    )


def test_a_card_that_goes_by_is_weighed_against_the_cards_within_reach():
    state = position("9S / 4D", *FULL, stock="AH JC JS 6C 6S 9C 9D 7S", turned=1, unseen=7)
    assert told(state, "twist", "AH-F") == (
        "Let A♥ go by, since playing it turns up nothing, and makes the next pass repeat this one, "
        "so draws reach 3 cards, not 5.",
        "This pass is out of step with the next, so the two show different cards. Together they "
        "reach 5, which are raised in the strip. (This preview keeps unseen cards face down.)",
        "The waste now holds a multiple of three, so the next pass falls into step with this one, "
        "and ends on the very same cards. Only the better way keeps the passes out of step, and "
        "so reaches 5 cards instead of 3.",
    )


def test_a_card_of_the_waste_can_wait_until_a_hidden_one_is_turned_up():
    state = position("9S / 4D", "5C", *FULL[1:], stock="JC AH JS 6C 6S 9C", turned=2, unseen=4)
    assert told(state, "4D-2", "AH-F 4D-2")[0] == (
        "See the card under 4♦ first, since A♥ can wait. Playing it now changes which cards the "
        "next pass shows, before you know which you need."
    )


def test_the_blocker_is_not_a_card_that_the_better_line_plays_in_passing():
    state = position("2S / 8C", "TS", "9D 8S", *FULL, stock="JC JS AD 6C 6S 9H")
    assert told(state, "twist AD-F twist 9H-2 8C-2", "9D-2") == (
        "Playing 9♦ on 10♠ takes the place that 9♥ needs. The move therefore keeps 8♣ stuck on 1 "
        "hidden card.",
        "Now a hidden card can be turned up. (This preview keeps uncovered cards face down.)",
        "Now 9♥ has nowhere to go. With the cards seen, only the better way opens the pile under "
        "8♣, which has 1 hidden card.",
    )


def test_a_gain_beyond_the_line_is_played_out_as_a_sequel():
    state = position("2S / 4D", "5C", "3S / 7D", "9H", stock="KC 8S JC JD KH", turned=2)
    better, other, _reason = explain(state, line("4D-2"), line("twist 4D-2"))
    assert [(step.moves, step.is_sequel) for step in better.steps] == [
        (line("4D-2"), False),
        (line("8S-4"), True),
        (line("7D-4"), True),
        ((), True),
    ]
    assert other.steps[-1].caption.endswith("only the better way also opens the pile under 7♦.")


def test_two_orders_of_the_same_moves_have_no_reason():
    state = position("9S / 7D", "8S", "AC")
    assert explain(state, line("AC-F 7D-2"), line("7D-2")).reason is None
    assert explain(state, line("7D-2"), line("AC-F 7D-2")).reason is None


def test_a_stored_line_is_cut_where_a_card_turns_up():
    state = position("6S / 7D", "8S")
    assert explain(state, line("7D-2 6S-2"), ()).better.line == line("7D-2")


def test_a_draw_past_the_last_card_that_can_move_is_blamed_before_the_pass_ends():
    state = position("2S / 9H", stock="KC KD 8S JC JD JH", turned=3, idle_passes=2)
    assert explain(state, line("8S-1"), line("twist")).reason.words == (
        "Drawing past 8♠ loses the game, since no other card can move in this last pass."
    )


@cache
def contrasts(draw, worry_back):
    """Returns positions, each with the coach's line and the best line after another move."""
    states = [random_walk(seed, 5 * seed, draw, worry_back)[0] for seed in range(1, 16)]
    states += [small_position(seed, 14 + seed, draw, worry_back) for seed in range(25)]
    found = []
    for state in states:
        odds = PatienceAdviser().appraise(RULES.view(state), Effort.QUICK, Budget())
        found += [(state, odds.line, odds.line_of(move)) for move in list(odds.moves)[1:]]
    # Each explanation searches two positions, so only a sample is kept.
    return random.Random(1).sample(found, 12)


def seen_named(state, words):
    """A card that has not been seen may be named, but there is nothing to outline."""
    return {card for card in named(words) if is_seen(RULES.hide(state), card)}


def hidden(state):
    return sum(len(pile.down) for pile in state.piles), state.unseen


def outlined(state, keys):
    """Returns the cards that these keys pick out, none of which may show its back."""
    scene = PatienceTable().scene(state, Size(900, 600), Presentation(is_coached=True))
    looks = [scene.by_key[key].look for key in keys if not key.startswith(("hand", "pile"))]
    assert CardBack() not in looks
    return {look.card for look in looks}


@every_option
def test_plans_are_legal_and_outline_just_the_seen_cards_that_they_name(draw, worry_back):
    for state, *lines in contrasts(draw, worry_back):
        better, other, reason = explain(RULES.hide(state), *lines)
        if reason:
            assert outlined(state, reason.lit) == seen_named(state, reason.words)
        for plan, whole in zip((better, other), lines, strict=True):
            assert plan.line
            assert plan.line == whole[: len(plan.line)]
            assert hidden(after(RULES, state, whole[:-1])) == hidden(state)
            assert outlined(state, plan.lit) == named(plan.advice + plan.purpose)
            now = RULES.hide(state)
            known = state
            for step in plan.steps:
                if step.supposed:
                    known = now = step.supposed
                assert outlined(now, step.lit) == seen_named(known, step.caption)
                now = after(RULES, now, step.moves)


@every_option
def test_the_unseen_cards_change_no_word(draw, worry_back):
    for seed, (state, *lines) in enumerate(contrasts(draw, worry_back)[::3]):
        assert explain(reshuffled(state, seed), *lines) == explain(state, *lines)


@every_option
def test_any_two_single_moves_can_be_compared(draw, worry_back):
    chance, reasons = random.Random(1), 0
    for state, *_ in contrasts(draw, worry_back):
        moves = chance.sample(RULES.moves(state), 2)
        better, other, reason = explain(state, moves[:1], moves[1:])
        assert [*better.line, *other.line] == moves
        reasons += reason is not None
    assert reasons


def test_the_ordinary_player_keeps_its_habits_in_order():
    state = position("AS", "2C / 5H", "3C 4C / 5D", "6S", "TD", stock="9C", turned=1)
    made = []
    while (move := ordinary_move(RULES.view(state))) != TWIST:
        made.append(str(move))
        state = RULES.play(state, move).state
    assert made[:2] == ["AS-F", "5D-4"]
    assert made[-1] == "9C-5"
    assert ordinary_move(RULES.view(replace(state, idle_passes=3))) is None


def test_the_ordinary_player_ends_every_game_and_wins_about_one_in_eleven():
    wins = 0
    for number in range(1, 101):
        state = opening(number)
        for _ in range(400):
            if (move := ordinary_move(RULES.view(state))) is None:
                break
            state = RULES.play(state, move).state
        assert move is None
        wins += is_won(state)
    assert 4 <= wins <= 15


def test_the_other_line_is_given_credit_for_a_second_card_that_it_could_turn_up():
    state = position("2S / 4D", "5C", "3S / 7D", "8S", "4C / 9H", "TS", stock="JC JS 4H", turned=3)
    assert told(state, "4D-2", "4H-2 7D-4")[2].startswith(
        "Now no card in sight can take 4♦. Both ways turn up the cards under 7♦ and 9♥"
    )


def test_lines_that_look_alike_are_told_apart_by_the_card_that_may_turn_up():
    runs = "KD QS JD TS 9D 8C 7D", "5D / QD JS TH 9S 8H 7C 6D 5S", "KH", ""
    stock, piles = "4H JH 6S TC 8S 4S 9H 7H KS 5H", (*runs, "QC JC KC / QH", "8D 7S 6H / TD 9C")
    state = position(*piles, stock=stock, turned=3, off=(6, 4, 3, 3))
    assert told(state, "twist twist KS-4 QH-4", "6S-1 twist 4S-F 5S-F twist KS-4 QH-4") == (
        "See the card under Q♥ first, since 6♠ can wait. Playing it now ends with J♥ out of "
        "reach. You will want J♥ if the new card is Q♣.",
        "That has got 4♥ and J♥ out of the stock.",
        "Now J♥ could go on Q♣, but no draw reaches it. Both ways turn up the card under Q♥, but "
        "only the better way can then get 4♥ and J♥ out of the stock.",
    )


def test_a_supposed_card_is_shown_on_the_table_and_is_no_part_of_the_advice():
    state, lines, *_ = IDEAS["idle-draw"]
    state = RULES.hide(state)
    for plan, moves in zip(explain(state, *map(line, lines)), lines, strict=False):
        slides = Walkthrough(RULES, state, [Part("", plan, Role.NEUTRAL)]).slides
        shows = [is_seen(slide.position, BY_LABEL["4♦"]) for slide in slides]
        guess = shows.index(True)
        assert all(shows[guess:])
        assert "suppose" in slides[guess].words.lower()
        assert plan.line == line(moves)


def test_the_choice_between_two_like_cards_can_wait_for_the_stock():
    state = position("2S / 8H", "9S", *FULL, "JH", stock="JC JS 8D 6C 6S 4C", turned=3, unseen=3)
    assert told(state, "twist", "8H-2")[0] == (
        "Waiting is free: 8♥ can still move later. Moving it now takes the only place for 8♦, "
        "before you know which of the two should have it."
    )


def test_a_draw_can_wait_until_a_hidden_card_is_turned_up():
    state = position("9S / 4D", "5C", *FULL, "JH", stock="JC 8C JS 6C 6S 9C 9D", turned=2)
    assert told(state, "4D-2", "twist 4D-2")[0] == (
        "See the card under 4♦ before you draw. Drawing now ends with 8♣ out of reach. You will "
        "want 8♣ if the new card is 9♥."
    )
