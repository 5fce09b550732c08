"""Why a move is advised, in words that can be checked against the table."""

from collections.abc import Sequence

from parlour.core.cards import KING, Card
from parlour.core.i18n import _, ngettext
from parlour.games.patience.coach.lines import twists_to
from parlour.games.patience.coach.position import BUILD, Step, snapshot_of, step_card
from parlour.games.patience.rules import RULES
from parlour.games.patience.state import BearOff, Build, Move, State, Twist


def reason_for(state: State, move: Move, steps: Sequence[Step], otherwise: str) -> str:
    """Why `move`, the first move of these steps, is made. `otherwise` states their aim."""
    card = step_card(steps[0])
    if isinstance(move, Twist):
        return _twisting_to(state, card, builds=steps[0] >= BUILD)
    if move.card != card:
        return _("uncovers {card}, so that it can go off").format(card=card.label)
    return turning_up(state, card) or _preparing(state, move, steps[1:]) or otherwise


def turning_up(state: State, card: Card) -> str | None:
    """What moving this card turns up, if anything."""
    index = state.pile_of(card)
    if index is None or state.piles[index].up[0] != card:
        return None
    depths = [len(pile.down) for pile in state.piles]
    depth = depths.pop(index)
    if depth > 1 and depth > max(depths):
        return _("turns up a card in the pile with the most face down")
    if depth == 1:
        return _("turns up the last card of pile {pile}").format(pile=index + 1)
    return _("turns up a card in pile {pile}").format(pile=index + 1) if depth else None


def _twisting_to(state: State, card: Card, *, builds: bool) -> str:
    count = twists_to(state, card)
    parent = next((pile.up[-1] for pile in state.piles if pile.up and pile.accepts(card)), None)
    if not builds:
        text = ngettext(
            "brings up {card}, which can go off",
            "{count} twists bring up {card}, which can go off",
            count,
        )
    elif parent is None:
        text = ngettext(
            "brings up {card}, which can fill a space",
            "{count} twists bring up {card}, which can fill a space",
            count,
        )
    else:
        text = ngettext(
            "brings up {card}, which can go on {parent}",
            "{count} twists bring up {card}, which can go on {parent}",
            count,
        )
    return text.format(count=count, card=card.label, parent="" if parent is None else parent.label)


def _preparing(state: State, move: Build | BearOff, later: Sequence[Step]) -> str | None:
    """The first of the next few steps that this move makes possible, if any."""
    moved = RULES.play(state, move).state
    for step in later[:3]:
        card = step_card(step)
        if step >= BUILD and _has_place(moved, card) and not _has_place(state, card):
            if card.rank == KING:
                return _("makes a space for {card}").format(card=card.label)
            return _("makes a place for {card}").format(card=card.label)
        if card == move.card:
            continue
        if step < BUILD and moved.is_next_off(card) and not state.is_next_off(card):
            return _("makes {card} the next to go off").format(card=card.label)
        if _in_reach(moved, card) and not _in_reach(state, card):
            return _("shifts the hand, so that twisting will reach {card}").format(card=card.label)
    return None


def _has_place(state: State, card: Card) -> bool:
    return any(pile.accepts(card) for pile in state.piles)


def _in_reach(state: State, card: Card) -> bool:
    return card in state.stock and bool((snapshot_of(state).reach >> state.stock.index(card)) & 1)
