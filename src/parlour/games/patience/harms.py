"""Finds the card that a move really blocks, among those that the better way must play."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour.core.cards import KING, UNSEEN, Card
from parlour.core.facts import Motif
from parlour.core.i18n import _
from parlour.games.patience import facts
from parlour.games.patience.captions import destination, states_along
from parlour.games.patience.phrases import Phrase, listed, phrase
from parlour.games.patience.plays import (
    Play,
    card_on,
    competes,
    depth_under,
    has_place,
    is_covered,
    is_like,
    is_out_of_reach,
    line_for,
    lowest_cards,
)
from parlour.games.patience.prospects import Aim, Route, prospects
from parlour.games.patience.sketch import Sketcher
from parlour.games.patience.stakes import Contrast
from parlour.games.patience.state import State

_LONGEST_ATTEMPT = 4


class Harm(NamedTuple):
    motif: Motif
    card: Card
    """This is the card that is blocked."""
    clause: Phrase
    """The move is its subject, as in "takes the place that 8♠ needs"."""
    upshot: Phrase = Phrase()
    """This sentence is true at the end of the other line and the attempt."""
    attempt: Route = ()
    """These plays follow the other line, and bring it to where the card would be played."""


def harm_to(contrast: Contrast, plays: Sequence[Play]) -> Harm | None:
    """Says how the other move stops these plays."""
    return next(filter(None, _harms(contrast, plays)), None)


def _harms(contrast: Contrast, plays: Sequence[Play]) -> Iterator[Harm | None]:
    never = _impossible(contrast.then, plays)
    later = _impossible(contrast.spoilt, plays)
    if never:
        yield _crowded(contrast, never)
        # The card to name is the one that the table shows out of reach at the other line's end.
        if later and not is_out_of_reach(contrast.spoilt, never.card) and later != never:
            yield missed(contrast, contrast.spoilt, later)
        if contrast.is_shift or contrast.move is None:
            yield missed(contrast, contrast.then, never)
    if block := Sketcher(contrast.then).tried(plays)[1]:
        yield _crowded(contrast, block.play)
    if never:
        yield missed(contrast, contrast.then, never)
    elif later:
        yield missed(contrast, contrast.spoilt, later)


def with_sequel(contrast: Contrast, harm: Harm, plays: Sequence[Play]) -> Harm:
    """Twins in the stock differ only in what each brings into reach, so the clause names that."""
    start, move = contrast.start, contrast.move
    taken = [play.card for play in plays if play.card in start.stock]
    if not (move and is_like(move.card, harm.card) and harm.card in taken[:-1]):
        return harm
    following = taken[taken.index(harm.card) + 1]
    words = _("takes the place of {card}, and playing {card} would bring {following} into reach")
    if not (is_out_of_reach(start, following) and is_out_of_reach(contrast.then, following)):
        if following in prospects(contrast.then).moved:
            return harm
        words = _("takes the place that {card} needs before {following} can be played")
    return harm._replace(clause=phrase(words, card=harm.card, following=following))


def blocked_by_shift(contrast: Contrast, plays: Sequence[Play]) -> Harm | None:
    """Finds a card that the draws miss after the move, though other moves might bring it back."""
    block = Sketcher(contrast.then).tried(plays)[1]
    if block is None or not block.can_land:
        return None
    card = block.play.card
    if not is_out_of_reach(contrast.then, card) or not is_out_of_reach(contrast.spoilt, card):
        return None
    clause, upshot = _("leaves {card} out of reach"), _("Now no draw reaches {card}.")
    motif = facts.OUT_OF_REACH if contrast.move else facts.PASSED_CARD
    return Harm(motif, card, phrase(clause, card=card), phrase(upshot, card=card))


def _impossible(state: State, plays: Sequence[Play]) -> Play | None:
    """Finds the first of the plays that no order of moves allows."""
    found = prospects(state)
    lost = (p for p in plays if p.card not in (found.scored if p.to_foundation else found.moved))
    return next(lost, None) if found.is_complete else None


def missed(contrast: Contrast, state: State, play: Play) -> Harm | None:
    """The card can never be played from this state. That is the stock's fault if it can land."""
    card, spoilt = play.card, contrast.spoilt
    ready = Aim(due=(card,)) if play.to_foundation else Aim(housed=(card,))
    if card not in state.stock or prospects(state).route(ready) is None:
        return None
    words = _("leaves {card} out of reach")
    rivals = contrast.freed_in(spoilt)
    if state is not contrast.then:
        words = _("then leaves {card} out of reach")
        if rivals and prospects(contrast.then).rules_out(Aim(moved=(card, *rivals))):
            words = _("means that you cannot both free {rivals} and reach {card}")
    elif not is_out_of_reach(state, card):
        words = _("leaves {card} out of reach when its turn comes")
    elif contrast.move is None:
        words = _("lets {card} slip out of reach")
    motif = facts.OUT_OF_REACH if contrast.move else facts.PASSED_CARD
    harm = Harm(motif, card, phrase(words, card=card, rivals=listed(rivals)))
    attempt = prospects(spoilt).route(ready)
    if attempt is None or len(attempt) > _LONGEST_ATTEMPT:
        upshot = _("Now no draw reaches {card}.") if is_out_of_reach(spoilt, card) else ""
        return harm._replace(upshot=phrase(upshot, card=card))
    end = states_along(spoilt, line_for(spoilt, attempt))[-1]
    if not play.to_foundation:
        up = next(pile.up for pile in end.piles if pile.accepts(card))
        play = play._replace(parent=up[-1] if up else None)
    words = _("Now {card} could go {where}, but no draw reaches it.")
    return harm._replace(upshot=phrase(words, card=card, where=destination(play)), attempt=attempt)


def _crowded(contrast: Contrast, play: Play) -> Harm | None:
    """The move may cover the card, or take the place that it needs, or that its cover needs."""
    start, move, then, _plays, _kept, spoilt = contrast
    card = play.card
    if move is None:
        return None
    motif = facts.EARLY_OFF if move.to_foundation else facts.NO_HOME
    if play.to_foundation:
        if (cover := card_on(then, card)) is None or has_place(then, cover):
            return None
        if move.parent == card:
            motif, words = facts.COVERED_CARD, _("covers {card}")
        elif competes(move, cover):
            words = _("leaves {cover} no way to get off {card}")
        else:
            return None
        upshot = _("Now {card} is covered, so it cannot go to its foundation.")
        is_so = is_covered(spoilt, card)
    elif competes(move, card):
        cover, words = None, _("takes the place that {card} needs")
        if has_place(then, card) and has_place(spoilt, card):
            return None
        if move.to_foundation:
            words = _("leaves {card} with no card to go on")
        elif 0 < depth_under(start, move.card) < depth_under(start, card):
            motif = facts.DEEP_PILE
        elif card.rank == KING:
            motif, words = facts.WRONG_KING, _("takes the space that {card} needs")
        is_waiting = card in spoilt.stock or card in lowest_cards(spoilt)
        is_so = is_waiting and not has_place(spoilt, card) and not spoilt.is_next_off(card)
        upshot = _("Now {card} has nowhere to go.")
        if UNSEEN in spoilt.tops:
            upshot = _("Now no card in sight can take {card}.") if card.rank < KING else upshot
    else:
        return None
    clause = phrase(words, card=card, cover=cover)
    return Harm(motif, card, clause, phrase(upshot if is_so else "", card=card))
