"""Weighs two lines against each other, and says what decides between them."""

from typing import NamedTuple

from parlour.core.cards import DECK, KING, Card, Cards
from parlour.core.facts import Motif
from parlour.core.i18n import _
from parlour.games.patience import facts
from parlour.games.patience.captions import destination, states_along
from parlour.games.patience.harms import Harm, blocked_by_shift, harm_to, with_sequel
from parlour.games.patience.phrases import Phrase, joined, listed, phrase
from parlour.games.patience.plays import (
    Play,
    blockers,
    competes,
    depth_under,
    fits,
    has_place,
    is_like,
    is_out_of_reach,
    line_for,
    waiting_for,
)
from parlour.games.patience.prospects import Aim, Route, needed, prospects
from parlour.games.patience.sketch import Sketcher
from parlour.games.patience.stake_words import Telling, telling
from parlour.games.patience.stakes import Contrast, Kind, Stake, stakes
from parlour.games.patience.state import State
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
_MOTIFS = {
    Kind.UNCOVERED: facts.COVERED_CARD,
    Kind.NEEDED: facts.EARLY_OFF,
    Kind.DEFERRED: facts.IDLE_DRAW,
    Kind.SPARED: facts.IDLE_DRAW,
    Kind.OPEN: facts.IDLE_BUILD,
    Kind.DEEPER: facts.DEEP_PILE,
}
_OF_TIMING = (Kind.SUPPOSED, Kind.DEFERRED, Kind.OPEN, Kind.NEEDED, Kind.UNCOVERED, Kind.WANTED)


def verdict_on(contrast: Contrast) -> Verdict | None:
    told = ((stake, telling(stake, contrast)) for stake in stakes(contrast))
    stake, words = next((each for each in told if each[1]), (None, None))
    if stake and words and stake.aim:
        return _of_proof(contrast, stake, stake.aim, words)
    if verdict := _of_blocked_line(contrast, stake):
        return verdict
    if stake and words:
        if stake.kind is Kind.DEEPER and (harm := harm_to(contrast, contrast.plays)):
            loss = phrase(_("{cause}, and {loss}"), cause=harm.clause, loss=words.loss)
            return _verdict(contrast, facts.DEEP_PILE, words._replace(loss=loss), (), harm)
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
    verdict = _verdict(contrast, _motif(contrast, stake), told, route)
    new_card = stake.supposed.new_card if stake.supposed else None
    verdict = verdict._replace(
        better=verdict.better._replace(stops_short=not is_played, supposed=new_card),
        worse=verdict.worse._replace(supposed=new_card),
        is_blind=stake.kind in (Kind.SPARED, Kind.WIDER) and contrast.is_looking,
    )
    if (move := contrast.move) is None or not contrast.can_wait or contrast.is_looking:
        return verdict
    if stake.kind in _OF_TIMING or (stake.kind is Kind.HOUSED and competes(move, stake.cards[0])):
        return _as_too_soon(contrast, move, verdict, told.loss)
    return verdict


def _as_too_soon(contrast: Contrast, move: Play, verdict: Verdict, loss: Phrase) -> Verdict:
    """The move is as good later, when the player knows more."""
    kept, better = contrast.kept, verdict.better
    words = _("See the card under {opener} first, since {card} can wait. Playing it now {loss}.")
    reason = phrase(words, card=move.card, opener=contrast.freed_in(kept)[0], loss=loss)
    if not better.sequel:
        better = better._replace(remark=joined(_still_open(contrast, move), better.remark))
    return verdict._replace(reason=reason, better=better, is_too_soon=True)


def _still_open(contrast: Contrast, move: Play) -> Phrase:
    """Says that the move can follow the better line, and how much of what it leads to can."""
    kept, spoilt = contrast.kept, contrast.spoilt
    taken = tuple(dict.fromkeys((move.card, *(c for c in kept.stock if c not in spoilt.stock))))
    freed = tuple(c for c in blockers(kept) if c not in blockers(spoilt) and c != move.card)
    for cards, words in (
        ((*taken, *freed), _("You can still play {cards}, so waiting lost nothing.")),
        ((move.card, *freed), _("You can still play {cards}.")),
    ):
        if len(cards) <= _MOST_LISTED and prospects(kept).route(Aim(moved=cards)) is not None:
            return phrase(words, cards=listed(cards))
    return phrase(_("You can still play {card}."), card=move.card)


def _of_proof(contrast: Contrast, stake: Stake, aim: Aim, told: Telling) -> Verdict:
    card, motif = stake.cards[0], _motif(contrast, stake)
    own = aim._replace(moved=(card,)) if stake.kind is Kind.FREED else aim
    plays = needed(Sketcher(contrast.start), [*contrast.plays, *stake.route], own)
    if harm := harm_to(contrast, plays):
        harm = with_sequel(contrast, harm, plays)
        words = _("{cause}. The move therefore {loss}")
        if (harm.card,) == stake.cards:
            words = {
                Kind.FREED: _("{cause}, so the pile under it stays shut"),
                Kind.EMPTIED: _("{cause} to leave its pile and make a space"),
                Kind.SCORED: _("{cause}, so {card} misses its foundation"),
            }.get(stake.kind, _("{cause}, so {card} is stranded in the stock"))
        motif, told = (
            harm.motif,
            told._replace(loss=phrase(words, cause=harm.clause, card=card, loss=told.loss)),
        )
        if harm.motif is facts.OUT_OF_REACH and harm.card not in stake.cards:
            harm = harm._replace(upshot=joined(harm.upshot, _why_not_twin(contrast, harm)))
    return _verdict(contrast, motif, told, stake.route, harm, is_proof=True)._replace(aim=aim)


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


def _of_blocked_line(contrast: Contrast, stake: Stake | None) -> Verdict | None:
    """Where nothing is proved, the move may still plainly block the line that turns up a card."""
    goal = contrast.freed_in(contrast.kept)
    is_plain = bool(goal) and not contrast.freed_in(contrast.spoilt)
    is_plain = is_plain or (stake is not None and stake.kind in (Kind.AHEAD, Kind.OPEN))
    if contrast.is_looking or (stake and not is_plain):
        return None
    sketcher = Sketcher(contrast.start)
    plays = needed(sketcher, contrast.plays, Aim(moved=goal)) if goal else contrast.plays
    harm = harm_to(contrast, plays) or blocked_by_shift(contrast, plays)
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
    *,
    is_proof: bool = False,
) -> Verdict:
    if contrast.is_looking and contrast.move is not None:
        motif = facts.UNSEEN_STOCK
        reason, both = _waiting(contrast, contrast.move, told.loss, route)
    else:
        reason, both = _weighed(contrast, told.loss, route)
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
    return Verdict(
        motif, joined(reason), worse, Ending(joined(told.gain), route, stops_short=not is_proof)
    )


def _waiting(contrast: Contrast, move: Play, loss: Phrase, route: Route) -> tuple[Phrase, Phrase]:
    """Returns the reason to look through the stock first, and what the move has in its favour."""
    start, card = contrast.start, move.card
    waiting = () if move.to_foundation else waiting_for(start, card)
    last, under = route[-1].card if route else None, contrast.then.waste[-1:]
    freed = contrast.freed_in(contrast.spoilt)
    both = _("This way gets {card} out of the stock")
    if waiting and card in start.stock:
        both = _("This way gives {waiting} a place")
    if card not in start.stock and any(
        competes(move, play.card) and play.card in start.stock for play in route
    ):
        reason = _("There is no hurry to move {card}. Moving it now {loss}.")
        both = (
            _("This way turns up a card")
            if depth_under(start, card)
            else _("This way moves {card}")
        )
    elif card not in start.stock and move.to_foundation and any(fits(p.card, card) for p in route):
        reason = _("Keep {card} in the piles, before the draws and after. Moving it {loss}.")
        both = _("This way turns up a card") if depth_under(start, card) else ""
    elif card not in start.stock:
        reason = _("Waiting is free: {card} can still move later. Moving it now {loss}.")
        both = _("This way turns up a card sooner") if depth_under(start, card) else ""
    elif not is_out_of_reach(contrast.kept, card):
        reason = _("Waiting is free: {card} comes round again. Playing it now {loss}.")
        both = _("This way plays {card} sooner")
        if waiting:
            both = _("Both ways can give {waiting} a place")
    elif last == card:
        reason = _("{card} can wait: playing {first} brings it back. Playing it now {loss}.")
        if len(route) > 2:
            reason = _("{card} can wait: other moves bring it back. Playing it now {loss}.")
        both = _("Both ways can play {card}")
    elif len(route) == 1 and route[0].parent == move.parent is not None and last in start.stock:
        reason = _(
            "{last} comes round again, and can go on {parent} instead. Playing {card} now {loss}."
        )
        both = _("Both ways can put a card on {parent}")
    elif freed:
        reason = _("Let {card} go by. Playing it leads to freeing {freed}, but {loss}.")
        both = _("This way turns up the card under {freed}")
    elif waiting:
        reason = _("{card} will go by if you draw. It gives {waiting} a place, but {loss}.")
    elif _is_playable(contrast.then, under) and not is_out_of_reach(contrast.kept, under[0]):
        reason = _("Let {card} go by: the next pass shows {under} anyway. Playing {card} {loss}.")
    elif _is_playable(contrast.then, under):
        reason = _("Let {card} go by. Playing it uncovers {under}, but {loss}.")
    else:
        reason = _("Let {card} go by, since playing it turns up nothing, and {loss}.")
    parts: dict[str, Card | Phrase | None] = {
        "card": card,
        "loss": loss,
        "last": last,
        "freed": next(iter(freed), None),
        "under": next(iter(under), None),
        "parent": move.parent,
        "first": route[0].card if route else None,
        "waiting": waiting[0] if waiting else None,
    }
    return phrase(reason, **parts), phrase(both, **parts)


def _is_playable(state: State, cards: Cards) -> bool:
    return any(
        card in DECK and (has_place(state, card) or state.is_next_off(card)) for card in cards
    )


def _weighed(contrast: Contrast, loss: Phrase, route: Route) -> tuple[Phrase, Phrase]:
    """Returns the reason, and a clause that admits what the other line gains."""
    move = contrast.move
    ours, theirs = (next(iter(contrast.freed_in(end)), None) for end in contrast[-2:])
    is_named = any(play.card in loss.cards for play in contrast.plays)
    reason, both = _("{move} lets you free {theirs}, but {loss}."), ""
    if theirs is None:
        is_aside = ours is not None and not is_named and move not in contrast.plays
        reason = (
            _("{move} does nothing for {ours}, and {loss}.") if is_aside else _("{move} {loss}.")
        )
    elif theirs == ours or any(play.card == theirs for play in route):
        both = _("Both ways turn up the card under {theirs}")
    elif ours is None or any(play.card in blockers(contrast.start) for play in route):
        both = _("This way turns up the card under {theirs}")
    else:
        both = _("Each way turns up a card")
    rivals = contrast.freed_in(contrast.spoilt)
    if len(rivals) > 1:
        both = _("This way turns up the cards under {rivals}")
        if {*contrast.freed_in(contrast.kept), *(play.card for play in route)}.issuperset(rivals):
            both = _("Both ways turn up the cards under {rivals}")
        reason = _("{move} lets you free {rivals}, but {loss}.")
    elif move is not None and theirs == move.card:
        reason = _("{move} turns up a card, but {loss}.")
        if ours is not None and not is_named:
            reason = _("{move} turns up a card, as {ours} would, but {loss}.")
        if ours == theirs:
            reason = _("{move} turns up the same card, but {loss}.")
    elif theirs is not None and ours in (theirs, *_freeable_too(contrast, theirs)):
        reason = _("{move} still lets you free {theirs}, but {loss}.")
    elif theirs is not None and ours is not None and not is_named:
        reason = _("{move} frees {theirs} instead of {ours}, but {loss}.")
    words = phrase(
        reason, move=_subject(contrast), loss=loss, ours=ours, theirs=theirs, rivals=listed(rivals)
    )
    return words, phrase(both, theirs=theirs, rivals=listed(rivals))


def _freeable_too(contrast: Contrast, theirs: Card) -> Cards:
    """Returns the better line's cards that one of the two lines can free as well as `theirs`."""
    ends = prospects(contrast.kept), prospects(contrast.then)
    return tuple(
        card
        for card in contrast.freed_in(contrast.kept)
        if any(end.route(Aim(moved=(card, theirs))) is not None for end in ends)
    )


def _subject(contrast: Contrast) -> Phrase:
    if (move := contrast.move) is None:
        return Phrase(_("drawing now") if contrast.start.hand else _("turning the waste over"))
    own = [play for play in contrast.plays if play.card == move.card]
    words = _("playing {card} {where}")
    if move in own:
        words = _("playing {card} this early")
    elif move.card in contrast.start.stock and not own and not move.to_foundation:
        words = _("playing {card}")
    return phrase(words, card=move.card, where=destination(move))
