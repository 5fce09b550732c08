"""The end of a game whose last cards are known: the best way to place them, and why it is best."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations

from parlour.core.cards import Card
from parlour.core.i18n import _
from parlour.core.notation import Cell
from parlour.core.plans import Explanation, Plan, PlanStep, Reason
from parlour.core.rules import after
from parlour.games.poker import facts
from parlour.games.poker.explaining import BUILT, GIVEN_UP
from parlour.games.poker.hands import Hand, best_hand
from parlour.games.poker.rules import LINES, RULES, State
from parlour.games.poker.wording import HAND_NAMES
from parlour.games.poker.worth import Line, lines_of


@lru_cache(maxsize=2**10)
def _points(cards: frozenset[Card]) -> int:
    return best_hand(tuple(cards)).points


@lru_cache(maxsize=2**8)
def best_ending(state: State) -> tuple[int, tuple[Cell, ...]]:
    """Returns the highest final score, and the moves to it. The last card needs no move."""
    free = RULES.moves(state)
    lines = [(state.cards_in(line), [cell for cell in line if cell in free]) for line in LINES]

    def score(order: Sequence[Cell]) -> int:
        placed = dict(zip(order, state.deck, strict=True))
        return sum(
            _points(frozenset((*held, *(placed[cell] for cell in gaps)))) for held, gaps in lines
        )

    best = max(permutations(free), key=score)
    return score(best), best[:-1]


def explain_ending(
    state: State, better: Sequence[Cell], other: Sequence[Cell]
) -> Explanation[Cell]:
    ours, our_end = _played_out(state, better)
    plan = _plan(state, ours)
    if not other:
        return Explanation(plan)
    theirs, their_end = _played_out(state, other)
    reason = _reason(state, ours[0], our_end, theirs[0], their_end)
    return Explanation(plan, _plan(state, theirs)._replace(purpose=""), reason)


def _played_out(state: State, line: Sequence[Cell]) -> tuple[tuple[Cell, ...], State]:
    whole = (*line, *best_ending(after(RULES, state, line))[1])
    return whole, after(RULES, state, whole)


def _all_lines(state: State) -> list[Line]:
    rows, columns = lines_of(state)
    return rows + columns


def _plan(state: State, line: Sequence[Cell]) -> Plan[Cell]:
    names, end = {"card": state.deck[0].label, "cell": line[0]}, after(RULES, state, line)
    score = RULES.outcome(end).score
    closing = PlanStep[Cell]((), _("The grid scores {score}.").format(score=score))
    return Plan(
        (*_steps(state, line, end), closing),
        _("{card} at {cell}").format(**names),
        _("Put {card} at {cell}.").format(**names),
        _("The cards to come then make {score}.").format(score=score),
        (str(state.deck[0]), str(line[0])),
    )


def _steps(state: State, line: Sequence[Cell], end: State) -> Iterator[PlanStep[Cell]]:
    """Each card is credited with the hands that it is a part of in the end."""
    [last] = set(RULES.moves(state)) - set(line)
    captions = [_caption(state, end, cell) for cell in (*line, last)]
    # The last card places itself, so it shares a step.
    captions[-2:] = [" ".join(captions[-2:])]
    for card, cell, caption in zip(state.deck, line, captions, strict=False):
        yield PlanStep((cell,), caption, (str(card), str(cell)))


def _caption(start: State, end: State, cell: Cell) -> str:
    hands = [
        _("{hand} in {line}").format(hand=HAND_NAMES[hand], line=line.name)
        for line in _all_lines(start)
        if cell in line.cells and (hand := end.hand_in(line.cells)) is not _without(end, line, cell)
    ]
    words = (
        _("{card} goes to {cell}."),
        _("{card} goes to {cell}, for {0}."),
        _("{card} goes to {cell}, for {0} and {1}."),
    )[len(hands)]
    return words.format(*hands, card=_card_at(end, cell).label, cell=cell)


def _without(end: State, line: Line, cell: Cell) -> Hand:
    return end.hand_in(tuple(each for each in line.cells if each != cell))


def _reason(start: State, good: Cell, our_end: State, bad: Cell, their_end: State) -> Reason | None:
    """Names the hand that the other cell loses, from the lines through either cell if it can."""
    score = RULES.outcome(their_end).score
    if score >= RULES.outcome(our_end).score:
        return None

    def loss(line: Line) -> int:
        return our_end.hand_in(line.cells).points - their_end.hand_in(line.cells).points

    lost = (line for line in _all_lines(start) if loss(line) > 0)
    line = max(lost, key=lambda each: (good in each.cells or bad in each.cells, loss(each)))
    hand, card = our_end.hand_in(line.cells), start.deck[0]
    kind = Hand.STRAIGHT_FLUSH if hand is Hand.ROYAL_FLUSH else hand
    if good in line.cells and bad not in line.cells:
        motif = BUILT.get(kind, facts.RANK_SPLIT)
        words = _("At {cell}, {card} cannot help to make {hand} in {line}.")
    elif bad in line.cells and good not in line.cells:
        motif = GIVEN_UP.get(kind, facts.ROOM_TAKEN)
        words = _("At {cell}, {card} takes a cell that {later} needs for {hand} in {line}.")
    else:
        motif = facts.ROOM_TAKEN
        words = _("At {cell}, {card} takes the cell of {later}, and that costs {hand} in {line}.")
    later = _card_at(our_end, bad)
    words = words.format(
        cell=bad, card=card.label, later=later.label, hand=HAND_NAMES[hand], line=line.name
    )
    clue = _("The most you can then score is {score}.").format(score=score)
    return Reason(motif, f"{words} {clue}", (str(card), str(bad), *map(str, line.cards)), clue)


def _card_at(end: State, cell: Cell) -> Card:
    [card] = end.cards_in((cell,))
    return card
