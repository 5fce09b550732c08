"""Weighs two lines against each other, and says what decides between them."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.core.cards import KING, Card, Cards
from parlour.core.facts import Motif
from parlour.core.i18n import _
from parlour.games.patience import facts
from parlour.games.patience.captions import states_along
from parlour.games.patience.credit import Credit, reason_to_look, reason_to_prefer
from parlour.games.patience.harms import Harm, blocked_by_shift, harm_to, with_sequel
from parlour.games.patience.phrases import Phrase, joined, listed, phrase
from parlour.games.patience.plays import (
    Play,
    blockers,
    competes,
    has_place,
    is_like,
    is_out_of_reach,
    line_for,
)
from parlour.games.patience.prospects import Aim, Route, needed, prospects
from parlour.games.patience.rules import RULES
from parlour.games.patience.sketch import Sketcher
from parlour.games.patience.stake_words import Telling, telling
from parlour.games.patience.stakes import Contrast, Kind, Stake, stakes
from parlour.games.patience.state import TWIST, State
from parlour.games.patience.stuck import within_reach


class Ending(NamedTuple):
    """A plan ends on these plays, which follow its line, and then on the remark."""

    remark: Phrase = Phrase()
    sequel: Route = ()
    stops_short: bool = False
    """The card of the sequel's last play is only drawn, since playing it is a choice."""
    draws: int = 0
    """This many draws come between the line and the sequel."""
    further: Route = ()
    """These plays come straight after the line, and turn up more cards."""
    supposed: Card | None = None
    """The sequel is an example, in which this is the card that the line turns up."""


class Verdict(NamedTuple):
    motif: Motif
    reason: Phrase
    worse: Ending
    better: Ending = Ending()
    aim: Aim = Aim()
    """The plays that this aim does not need are beside the point."""
    is_blind: bool = False
    """The fault is to change the next pass before its cards have been seen."""
    is_too_soon: bool = False
    """The reason is that the other move could have waited for the next card to turn up."""


_MOST_LISTED = 4
_LONGEST_SEQUEL = 11
"""A better plan may go on for this many plays, to turn up all that the other line does."""
_MOTIFS = {
    Kind.UNCOVERED: facts.COVERED_CARD,
    Kind.NEEDED: facts.EARLY_OFF,
    Kind.DEFERRED: facts.IDLE_DRAW,
    Kind.SPARED: facts.IDLE_DRAW,
    Kind.OPEN: facts.IDLE_BUILD,
    Kind.DEEPER: facts.DEEP_PILE,
    Kind.TWINNED: facts.NO_HOME,
}
_OF_TIMING = (
    *(Kind.SUPPOSED, Kind.DEFERRED, Kind.BURIED, Kind.TWINNED),
    *(Kind.OPEN, Kind.NEEDED, Kind.UNCOVERED, Kind.WANTED),
)
"""With these differences, a move that can still be made later was only made too soon."""


def verdict_on(contrast: Contrast) -> Verdict | None:
    told = ((stake, telling(stake, contrast)) for stake in stakes(contrast))
    stake, words = next((each for each in told if each[1]), (None, None))
    if stake and words and stake.aim:
        return _of_proof(contrast, stake, stake.aim, words)
    if verdict := _of_blocked_line(contrast, stake):
        return verdict
    if stake and words:
        if stake.kind in (Kind.DEEPER, Kind.AHEAD) and (harm := _blocker(contrast, contrast.plays)):
            loss = phrase(_("{cause}, and {loss}"), cause=harm.clause, loss=words.loss)
            motif = facts.DEEP_PILE if stake.kind is Kind.DEEPER else harm.motif
            return _verdict(contrast, motif, words._replace(loss=loss), (), harm)
        return _of_difference(contrast, stake, words)
    if not contrast.is_looking:
        return None
    loss = Phrase(_("cannot be taken back if the stock holds something better"))
    edge = Phrase(_("lets you choose with the whole stock known"))
    return _verdict(contrast, facts.UNSEEN_STOCK, Telling(loss, Phrase(), edge))


def _of_difference(contrast: Contrast, stake: Stake, told: Telling) -> Verdict:
    """The two lines end differently, though nothing is ruled out for good."""
    is_played = stake.kind in (Kind.MISSED, Kind.SUPPOSED)
    route = stake.route if is_played or contrast.is_looking else ()
    later = Credit.of(contrast, (), Aim()).later
    if stake.kind is Kind.SPARED and contrast.is_looking and later:
        is_played, route = True, later
        gain = _(
            "Waiting lost nothing, and you could choose these cards with the whole stock known."
        )
        told = told._replace(gain=Phrase(gain))
    verdict = _verdict(contrast, _motif(contrast, stake), told, route)
    new_card = stake.supposed.new_card if stake.supposed else None
    verdict = verdict._replace(
        better=verdict.better._replace(stops_short=not is_played, supposed=new_card),
        worse=verdict.worse._replace(supposed=new_card),
        is_blind=stake.kind in (Kind.SPARED, Kind.WIDER) and contrast.is_looking,
    )
    move = contrast.move
    if contrast.is_looking and move:
        back = Phrase() if route else _way_back(contrast.kept, move.card)
        remark = joined(verdict.better.remark, back)
        return verdict._replace(better=verdict.better._replace(remark=remark))
    is_ousted = stake.kind is Kind.HOUSED and move and competes(move, stake.cards[0])
    if contrast.can_wait and (stake.kind in _OF_TIMING or is_ousted):
        return _as_too_soon(contrast, verdict, told.loss)
    return verdict


def _way_back(state: State, card: Card) -> Phrase:
    """A player who is told to let a card go by will ask how to get it back."""
    before = state.stock.index(card) if is_out_of_reach(state, card) else 0
    if not 0 < (count := (before + 1) % state.draw) <= before:
        return Phrase()
    words = _("{card} has gone by, but it comes back once you play {count} of the cards before it.")
    return phrase(words, card=card, count=count)


def _as_too_soon(contrast: Contrast, verdict: Verdict, loss: Phrase) -> Verdict:
    """The move is as good later, when the player knows more."""
    move, better = contrast.move, verdict.better
    words = _("See the card under {opener} first, since {card} can wait. Playing it now {loss}.")
    if move is None:
        words = _("See the card under {opener} before you draw. Drawing now {loss}.")
    elif not better.sequel:
        better = better._replace(remark=joined(_still_open(contrast, move), better.remark))
    opener = contrast.freed_in(contrast.kept)[0]
    reason = phrase(words, card=move.card if move else None, opener=opener, loss=loss)
    return verdict._replace(reason=reason, better=better, is_too_soon=True)


def _still_open(contrast: Contrast, move: Play) -> Phrase:
    """Says that the move can follow the better line, and how much of what it leads to can."""
    kept, spoilt = contrast.kept, contrast.spoilt
    taken = tuple(dict.fromkeys((move.card, *(c for c in kept.stock if c not in spoilt.stock))))
    freed = tuple(c for c in blockers(kept) if c not in blockers(spoilt) and c != move.card)
    back = Phrase()
    is_shifted = kept.stock != contrast.start.stock and move.card not in kept.waste[-1:]
    if is_shifted and is_out_of_reach(RULES.play(contrast.start, TWIST).state, move.card):
        back = phrase(_("The plan has shifted {card} back into reach."), card=move.card)
    for cards, words in (
        ((*taken, *freed), _("You can still go on to play {cards}, so waiting lost nothing.")),
        ((move.card, *freed), _("You can still go on to play {cards}.")),
    ):
        if len(cards) <= _MOST_LISTED and prospects(kept).route(Aim(moved=cards)) is not None:
            return joined(back, phrase(words, cards=listed(cards)))
    return joined(back, phrase(_("You can still play {card}."), card=move.card))


def _of_proof(contrast: Contrast, stake: Stake, aim: Aim, told: Telling) -> Verdict:
    card, motif = stake.cards[0], _motif(contrast, stake)
    own = aim._replace(moved=(card,)) if stake.kind is Kind.FREED else aim
    plays = needed(Sketcher(contrast.start), [*contrast.plays, *stake.route], own)
    if harm := harm_to(contrast, plays):
        harm = with_sequel(contrast, harm, plays)
        words = _("{cause}. The move therefore {loss}")
        if links := _links(contrast, harm, plays, stake):
            words = _("{cause}. Without it you cannot play {links}, which {loss}")
        if (harm.card,) == stake.cards:
            words = {
                Kind.FREED: _("{cause}, so the pile under it stays shut"),
                Kind.EMPTIED: _("{cause}, so {card} cannot leave its pile to make a space"),
                Kind.SCORED: _("{cause}, so {card} misses its foundation"),
            }.get(stake.kind, _("{cause}, so {card} is stranded in the stock"))
        either = listed(links, _(" or "))
        loss = phrase(words, cause=harm.clause, card=card, links=either, loss=told.loss)
        motif, told = harm.motif, told._replace(loss=loss)
        if harm.motif is facts.OUT_OF_REACH and harm.card not in stake.cards:
            harm = harm._replace(upshot=joined(harm.upshot, _why_not_twin(contrast, harm)))
    elif delay := blocked_by_shift(contrast._replace(spoilt=contrast.then), plays):
        words = _("{cause} for now. Every other way to reach it {loss}")
        told = told._replace(loss=phrase(words, cause=delay.clause, loss=told.loss))
    return _verdict(contrast, motif, told, stake.route, harm, aim)


def _links(contrast: Contrast, harm: Harm, plays: Route, stake: Stake) -> Cards:
    """Returns the last few cards between the blocker and a stuck card, if they are blocked too."""
    cards = [play.card for play in plays]
    if stake.kind is not Kind.FREED or harm.clause.cards != (harm.card,):
        return ()
    between = cards[cards.index(harm.card) + 1 : -1]
    blocked = (card for card in between if card not in prospects(contrast.spoilt).moved)
    return tuple(dict.fromkeys(blocked))[-2:]


def _why_not_twin(contrast: Contrast, harm: Harm) -> Phrase:
    """The search has tried the twin of a card that is out of reach, but the player may wonder."""
    end = states_along(contrast.spoilt, line_for(contrast.spoilt, harm.attempt))[-1]
    if end.is_next_off(harm.card):
        return Phrase()
    for twin in within_reach(end):
        if twin != harm.card and is_like(twin, harm.card) and has_place(end, twin):
            words = _("{twin} fits too, but it shifts the draws differently, and gets less far.")
            return phrase(words, twin=twin)
    return Phrase()


def _blocker(contrast: Contrast, plays: Sequence[Play]) -> Harm | None:
    return harm_to(contrast, plays) or blocked_by_shift(contrast, plays)


def _of_blocked_line(contrast: Contrast, stake: Stake | None) -> Verdict | None:
    """Where nothing is proved, the move may still plainly block the line that turns up a card."""
    goal = contrast.freed_in(contrast.kept)
    is_plain = bool(goal) and not contrast.freed_in(contrast.spoilt)
    is_plain = is_plain or (stake is not None and stake.kind in (Kind.AHEAD, Kind.OPEN))
    if contrast.is_looking or (stake and not is_plain):
        return None
    sketcher = Sketcher(contrast.start)
    plays = needed(sketcher, contrast.plays, Aim(moved=goal)) if goal else contrast.plays
    harm = _blocker(contrast, plays)
    if (
        harm is None
        or not harm.upshot.words
        or (goal and goal == contrast.freed_in(contrast.spoilt))
    ):
        return None
    edge = _("can play {card} at once")
    if goal:
        edge = _("goes straight on to turn up the card under {goal}")
    told = Telling(harm.clause, Phrase(), phrase(edge, card=harm.card, goal=next(iter(goal), None)))
    return _verdict(contrast, harm.motif, told, (), harm)


def _motif(contrast: Contrast, stake: Stake) -> Motif:
    if (move := contrast.move) is None:
        return facts.PASSED_CARD
    if stake.kind is Kind.SUPPOSED and any(competes(move, p.card) for p in contrast.plays):
        return facts.NO_HOME
    if stake.kind is Kind.SUPPOSED and contrast.is_shift and move.card in contrast.kept.stock:
        return facts.IDLE_DRAW
    if stake.kind in _MOTIFS:
        return _MOTIFS[stake.kind]
    if stake.kind not in (Kind.HOUSED, Kind.EMPTIED) and contrast.is_shift:
        return facts.OUT_OF_REACH
    if move.to_foundation:
        return facts.EARLY_OFF
    if move.card.rank == KING:
        return facts.WRONG_KING
    return facts.IDLE_BUILD if stake.kind is Kind.HOUSED else facts.NO_HOME


def _verdict(
    contrast: Contrast,
    motif: Motif,
    told: Telling,
    route: Route = (),
    harm: Harm | None = None,
    proved: Aim | None = None,
) -> Verdict:
    credit, is_proof = Credit.of(contrast, route, proved or Aim()), proved is not None
    if is_proof and not credit.is_shown and 0 < len(credit.later or ()) <= _LONGEST_SEQUEL:
        route = credit.later or ()
        credit = credit._replace(is_shown=True)
    if contrast.is_looking and contrast.move is not None:
        motif = facts.UNSEEN_STOCK
        reason = reason_to_look(contrast, contrast.move, told.loss, route, credit)
    else:
        reason = reason_to_prefer(contrast, told.loss, credit)
    both = credit.clause
    words = (
        _("{both}, but only the better way {edge}.")
        if both.words
        else _("Only the better way {edge}.")
    )
    if is_proof and both.words:
        words = _("{both}, but with the cards seen, only the better way {edge}.")
    elif is_proof:
        words = _("With the cards seen, only the better way {edge}.")
    ending = phrase(words, both=both, edge=told.edge)
    upshot = harm.upshot if harm else told.upshot
    worse = Ending(joined(upshot, ending), harm.attempt if harm else told.attempt)
    gain = joined(told.gain)
    if credit.later and not (credit.is_shown or contrast.can_wait):
        words = _("You can still free {cards} afterwards.")
        cards = [card for card in credit.freed if card not in contrast.freed_in(contrast.kept)]
        gain = joined(gain, phrase(words, cards=listed(cards)))
    better = Ending(gain, route, stops_short=not is_proof)
    return Verdict(motif, joined(reason), worse, better, proved or Aim())
