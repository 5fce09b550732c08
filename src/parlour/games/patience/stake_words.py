"""Tells a stake three times: as the other line's loss, as the better line's gain, and as both."""

from typing import NamedTuple

from parlour.core.cards import DECK, KING, Card, Cards
from parlour.core.i18n import _, ngettext
from parlour.games.patience.harms import missed
from parlour.games.patience.phrases import SPACE, Phrase, joined, listed, phrase
from parlour.games.patience.plays import (
    blockers,
    competes,
    depth_under,
    has_place,
    is_covered,
    is_like,
    is_on_foundation,
    is_out_of_reach,
    is_seen,
    waiting_for,
)
from parlour.games.patience.prospects import Route
from parlour.games.patience.reach import last_chances, seen_at, shift_from_taking
from parlour.games.patience.stakes import Contrast, Kind, Stake
from parlour.games.patience.state import State
from parlour.games.patience.stuck import reachable_places, within_reach
from parlour.games.patience.supposing import with_new_card

_MOST_NAMED = 3


class Telling(NamedTuple):
    loss: Phrase
    """The other move is the subject of this clause, as in "keeps 7♦ stuck on 3 hidden cards"."""
    gain: Phrase
    """This sentence ends the better plan."""
    edge: Phrase
    """The better way is the subject of this clause, as in "keeps 7♦ within reach"."""
    upshot: Phrase = Phrase()
    """This sentence is true at the end of the other line and the attempt."""
    attempt: Route = ()


def telling(stake: Stake, contrast: Contrast) -> Telling | None:
    start = contrast.start
    tellers = {
        Kind.FREED: _of_freed,
        Kind.HOUSED: _of_unseen,
        Kind.UNDECIDED: _of_undecided,
        Kind.TWINNED: _of_twinned,
        Kind.SUPPOSED: _of_supposed,
        Kind.DEFERRED: _of_deferred,
        Kind.BURIED: _of_buried,
        Kind.NEEDED: _of_needed,
        Kind.WANTED: _of_wanted,
        Kind.SPARED: _of_blind_shift if start.unseen else _of_spared,
    }
    if stake.kind in tellers:
        return tellers[stake.kind](stake, contrast)
    card, count = stake.cards[0], len(stake.cards)
    parts: dict[str, Card | Phrase | str | int] = {
        "card": card,
        "cards": listed(stake.cards),
        "other": stake.cards[-1],
        "hidden": _hidden_cards(depth_under(start, card)),
    }
    upshot = ""
    match stake.kind:
        case Kind.EMPTIED:
            loss = _("keeps {card} from leaving its pile to make a space")
            gain = _("Moving {card} has emptied a pile, and only an empty pile can take a king.")
            edge = _("moves {card}, which makes a space for a king")
            if kings := [each for each in blockers(contrast.kept) if each.rank == KING]:
                parts["king"] = kings[0]
                gain = _("Moving {card} has emptied a pile, so {king} can leave its hidden cards.")
        case Kind.TAKEN:
            loss = _("strands {cards} in the stock")
            gain = _("This way gets {cards} out of the stock, which must be emptied to win.")
            edge = _("can get {cards} out of the stock, which must be emptied to win")
        case Kind.SCORED:
            parts["where"] = ngettext("its foundation", "the foundations", count)
            loss = _("keeps {cards} from {where}")
            gain = _("This way gets {cards} to {where}.")
            edge = _("can get {cards} to {where}")
        case Kind.REACHED:
            loss = _("leaves no way to reach {cards} in the stock")
            gain = _("You can now reach {cards}.")
            edge = _("can reach {cards}, and you must play every card of the stock to win")
        case Kind.WIDER:
            parts["more"], parts["fewer"] = (len(reachable_places(end)) for end in contrast[-2:])
            upshot = _(
                "The waste now holds a multiple of three, so the next pass falls into step with "
                "this one, and ends on the very same cards."
            )
            loss = _(
                "makes the next pass repeat this one, so draws reach {fewer} cards, not {more}"
            )
            gain = _(
                "This pass is out of step with the next, so the two show different cards. Together "
                "they reach {more}, which are raised in the strip."
            )
            edge = _("keeps the passes out of step, and so reaches {more} cards instead of {fewer}")
        case Kind.MISSED:
            loss = _("shifts the draws so that they miss {card}, which could have been played")
            gain = _("This way has played {card}, and every card of the stock must be played.")
            edge = _("has got {card} out of the stock")
            upshot = _("Now no draw reaches {card}.")
        case Kind.UNCOVERED:
            loss = _("covers {card}, which its foundation will soon need")
            edge = _("keeps {card} free for its foundation")
            gain = _("Nothing covers {card}, so it can go to its foundation when it is due.")
            if depth_under(start, card):
                loss = _("covers {card}, which could otherwise go to its foundation off {hidden}")
        case Kind.DEEPER:
            parts["fewer"] = depth_under(start, stake.cards[-1])
            loss = _("leaves {card} on a deeper pile, with {hidden}")
            gain = _("The pile under {card} had {hidden}, and a deep pile takes longest to clear.")
            edge = _(
                "starts on the deeper pile: {hidden} under {card}, against {fewer} under {other}"
            )
        case Kind.AHEAD:
            parts["fewer"], parts["more"] = (len(end.stock) for end in contrast[-2:])
            loss = _("gets fewer cards out of the stock: {cards} would have left it")
            gain = _("This way has played {cards} from the stock, which must be emptied to win.")
            edge = _("has played {cards} already, which leaves {fewer} in the stock, not {more}")
        case _:
            loss = _("uses up the place on {card}, which you may want later")
            gain = _("{card} is still free, so you can choose later what to do with it.")
            edge = _("keeps {card} free until you know what needs it")
    return _told(loss, gain, edge, upshot, **parts)


def _told(
    loss: str, gain: str, edge: str, upshot: str = "", **parts: Card | Phrase | str | int | None
) -> Telling:
    return Telling(
        phrase(loss, **parts), phrase(gain, **parts), phrase(edge, **parts), phrase(upshot, **parts)
    )


def _of_freed(stake: Stake, contrast: Contrast) -> Telling:
    assert stake.aim
    start, card, opened = contrast.start, stake.cards[0], stake.aim.moved
    rivals = contrast.freed_in(contrast.spoilt)
    rival = next((each for each in rivals if each not in opened), next(iter(rivals), None))
    gain = _("This way turns up {count} cards: those under {opened}.") if len(opened) > 1 else ""
    edge = _("opens the pile under {card}, which has {hidden}")
    if rival in opened:
        edge = _("also opens the pile under {card}")
    elif len(opened) <= len(rivals):
        edge = _("opens the deeper pile, with {hidden} under {card} instead of {fewer}")
    elif gain:
        edge = _("opens {count} piles: those under {opened}")
    return _told(
        _("keeps {card} stuck on {hidden}"),
        gain,
        edge,
        card=card,
        count=len(opened),
        opened=listed(opened[::-1]),
        hidden=_hidden_cards(depth_under(start, card)),
        fewer=depth_under(start, card if rival is None else rival),
    )


def _of_buried(stake: Stake, contrast: Contrast) -> Telling:
    card = stake.cards[0]
    return _told(
        _("buries {card}, which will not come round again, and the new card may take it"),
        _("{card} is still on top of the waste, in case the new card gives it a place."),
        _("shows you the new card before you let {card} go by"),
        _("Now no draw reaches {card}.") if is_out_of_reach(contrast.spoilt, card) else "",
        card=card,
    )


def _of_needed(stake: Stake, contrast: Contrast) -> Telling:
    (card, other), kept = stake.cards, contrast.kept
    gain = _("{card} is still in the piles, where it can hold {other}.")
    if card in kept.stock:
        gain = _("{card} is still in the stock. Once it is on a pile, {other} can move onto it.")
    return _told(
        _("loses a place that {other} may need"),
        gain,
        _("keeps {card} in play, as a place for {other}"),
        card=card,
        other=other if is_seen(kept, other) else _unseen((other,), contrast.start),
    )


def _of_wanted(stake: Stake, contrast: Contrast) -> Telling:
    card = stake.cards[0]
    waiting = waiting_for(contrast.kept, card)
    use = _("{other} could move onto it") if waiting else _("its foundation will soon need it")
    if not waiting and contrast.kept.is_next_off(card):
        use = _("it is next for its foundation")
    loss = _("leaves {card} out of reach, though {use}")
    if not is_out_of_reach(contrast.then, card):
        loss = _("ends with {card} out of reach, though {use}")
    gain, edge = _("{card} is within reach, and {use}."), _("keeps {card} within reach, and {use}")
    return _told(loss, gain, edge, card=card, use=phrase(use, other=next(iter(waiting), None)))


def _hidden_cards(count: int) -> str:
    return ngettext("{count} hidden card", "{count} hidden cards", count).format(count=count)


def _of_blind_shift(stake: Stake, contrast: Contrast) -> Telling:
    card = stake.route[-1].card if stake.route else stake.cards[0]
    gain = _("Once you have seen the stock, you can choose which cards to take from it.")
    if stake.route and contrast.is_looking:
        gain = _(
            "{card} is ready to play. By now you would know the whole stock, and could first take "
            "any raised card that you need."
        )
    loss = _("changes which cards the next pass shows, before you know which you need")
    edge = _("lets you see the whole stock before you change which cards come round")
    move, upshot = contrast.move, _("Taking {taken} cannot be undone, whatever the stock holds.")
    assert move
    if last_chances(contrast.spoilt) and not last_chances(contrast.start):
        upshot = _("The cards marked 1× will not come round again, even if you need them.")
    return _told(loss, gain, edge, upshot, card=card, taken=move.card)


def _of_twinned(stake: Stake, contrast: Contrast) -> Telling:
    """The gain names a card that only the twin would bring into reach, if one has been seen."""
    assert contrast.move
    twin, kept, spoilt = stake.cards[0], contrast.kept, contrast.spoilt
    upshot = _("Now {twin} has no place in the piles.")
    gained = seen_at(kept, shift_from_taking(kept, twin).gained)
    brought = [card for card in gained if card in DECK and is_out_of_reach(spoilt, card)]
    gain = _("Either {card} or {twin} can still have that place.")
    if brought:
        gain += " " + _(
            "Choose {twin} if you turn out to need {brought}, which it brings into reach."
        )
    else:
        gain += " " + _("Choose {twin} if you turn out to need the cards that it hides.")
    return _told(
        _("takes the only place for {twin}, before you know which of the two should have it"),
        gain,
        _("lets you see more cards before you choose between {card} and {twin}"),
        upshot if twin in spoilt.stock and not has_place(spoilt, twin) else "",
        card=contrast.move.card,
        twin=twin,
        brought=listed(brought[:2], _(" or ")),
    )


def _of_supposed(stake: Stake, contrast: Contrast) -> Telling:
    """The note cannot outline a hidden card, so it names one in plain text."""
    assert stake.supposed
    (cards, among, gains, _route, blocked), new = stake.supposed, stake.supposed.new_card
    spoilt = contrast.spoilt if new is None else with_new_card(contrast.spoilt, new)
    move, played = contrast.move, (play.card for play in contrast.plays)
    twin = next((card for card in played if move and competes(move, card)), None)
    harm = missed(contrast._replace(spoilt=spoilt), spoilt, blocked)
    trouble, upshot = _("leaves {blocked} no place"), _("Now {blocked} has nowhere to go.")
    if harm:
        trouble = _("ends with {blocked} out of reach")
        if twin is not None and is_out_of_reach(contrast.start, blocked.card):
            trouble = _("takes the place of {twin}, and playing {twin} helps to reach {blocked}")
    elif blocked.to_foundation and is_covered(spoilt, blocked.card):
        trouble = _("ends with {blocked} covered")
        upshot = _("Now {blocked} is covered, so it cannot go to its foundation.")
    elif blocked.parent is not None and is_on_foundation(spoilt, blocked.parent):
        upshot = _("Now {blocked} has nowhere to go, since {parent} is on its foundation.")
    case, odds = _("if the new card is {first}"), ""
    if new is None:
        case = _("next")
    elif len(cards) == 2:
        case, odds = _("if the new card is {first} or {second}"), _("It works with {second} too.")
    elif len(cards) > 2:
        case = _("after {count} of the {among} possible new cards")
        odds = _("It works with {count} of the {among} cards that might turn up.")
    names = {
        "first": cards[0].label,
        "second": cards[-1].label,
        "count": len(cards),
        "among": among,
    }
    wanted = blocked.card.label if blocked.card == new else blocked.card
    is_taken = gains[0] in contrast.kept.stock
    told = _told(
        _("{trouble}. You will want {blocked} {case}"),
        _("That has got {card} out of the stock.")
        if is_taken
        else _("That has turned up the card under {card}."),
        _("can then get {card} out of the stock") if is_taken else _("can then free {card}"),
        trouble=phrase(trouble, blocked=wanted, twin=twin),
        blocked=wanted,
        case=case.format(**names),
        card=listed(gains),
    )
    failure = phrase(upshot, blocked=blocked.card, parent=blocked.parent)
    return told._replace(
        gain=joined(told.gain, Phrase(odds.format(**names))),
        upshot=harm.upshot if harm else failure,
        attempt=harm.attempt if harm else (),
    )


def _of_deferred(stake: Stake, contrast: Contrast) -> Telling:
    """The words name the cards between which the player will later choose."""
    card, kept = stake.cards[0], contrast.kept
    shift = shift_from_taking(kept, card)
    brought, left = seen_at(kept, shift.gained), seen_at(kept, shift.lost)
    gained = listed(brought[:2], _(" or "))
    lost = listed([each for each in left if is_out_of_reach(contrast.spoilt, each)][:2], _(" or "))
    choice = _("Now you can play it or leave it, whichever suits the new card.")
    if lost.cards and gained.cards:
        choice = _(
            "Now the new card can decide: leave {card} if you need {lost}, or play it if you need "
            "{gained}."
        )
    elif lost.cards:
        choice = _("Now the new card can decide: leave {card} if you need {lost}.")
    return _told(
        _("changes which cards the next pass shows, before you know which you need"),
        choice,
        _("shows you the new card before you change which cards come round"),
        _("Taking {card} has changed the next pass, and that cannot be undone."),
        card=card,
        gained=gained,
        lost=lost,
    )


def _of_spared(stake: Stake, contrast: Contrast) -> Telling | None:
    """With the card in the stock, the player can choose between two sets of cards to draw."""
    card, kept, spoilt = stake.cards[0], contrast.kept, contrast.spoilt
    gained = seen_at(kept, shift_from_taking(kept, card).gained) if stake.route else ()
    for cards, loss, gain, edge in (
        (
            within_reach(kept),
            _("puts {cards} out of reach, and is not needed yet"),
            _("{card} is still in the stock, and drawing still reaches {cards}."),
            _("keeps {cards} within reach, and you must play every card of the stock to win"),
        ),
        (
            gained,
            _("uses up a move that could later bring {cards} into reach"),
            _("If you get stuck, you can still play {card}. The next pass then shows {cards}."),
            _("keeps {card} in reserve, to bring {cards} into reach"),
        ),
    ):
        if lost := [each for each in cards if each in DECK and is_out_of_reach(spoilt, each)]:
            upshot = _("Now no draw reaches {cards}.")
            return _told(loss, gain, edge, upshot, card=card, cards=listed(lost[:_MOST_NAMED]))
    return None


def _unseen(cards: Cards, start: State) -> str:
    if len(cards) > 1 and cards[0].rank == KING:
        return _("an unseen king") if start.unseen else _("a hidden king")
    words = _("the unseen {card}") if start.unseen else _("the hidden {card}")
    return words.format(card=_(" or ").join(card.label for card in cards))


def _of_undecided(stake: Stake, contrast: Contrast) -> Telling:
    assert contrast.move
    return _told(
        _("fills {place} before you know whether {twin} is in the stock and needs it"),
        _(
            "If {twin} shows in the stock, you can choose which of the two gets {place}. If it "
            "does not, move {card} then, and you have lost nothing."
        ),
        _("lets you choose, and playing {twin} could bring other cards of the stock into reach"),
        _("Now no card in sight can take {twin}, which may be stuck in the stock."),
        twin=stake.cards[0].label,
        card=contrast.move.card,
        place=Phrase(_("the space"), (SPACE,))
        if contrast.move.parent is None
        else contrast.move.parent,
    )


def _of_unseen(stake: Stake, contrast: Contrast) -> Telling:
    """An unseen card is named but cannot be outlined, so its place is outlined instead."""
    start, cards, first = contrast.start, stake.cards, stake.cards[0]
    homes = (pile.up[-1] for pile in contrast.kept.piles if pile.up and pile.accepts(first))
    alike = tuple(card for card in cards if is_like(card, first) or card.rank == first.rank == KING)
    parts: dict[str, Card | Phrase | str] = {
        "unseen": _unseen(alike, start),
        "place": next(homes, Phrase(_("the space"), (SPACE,))),
    }
    loss = _("leaves no place for {unseen}, which may be blocking a pile")
    edge = _("keeps a place for {unseen}, which could otherwise block a pile")
    if has_place(contrast.then, first):
        loss = _("ends with no place for {unseen}, which may be blocking a pile")
    elif not has_place(start, first):
        loss = _("makes no place for {unseen}, which may be blocking a pile")
        edge = _("makes a place for {unseen}, which could otherwise block a pile")
    gain = _("{unseen} is in one of the piles. When it turns up, it can move to {place}.")
    if start.unseen:
        gain = _("If {unseen} turns up on a pile, it can move to {place} and uncover a card.")
    if contrast.move and contrast.can_wait and competes(contrast.move, first):
        loss = _("leaves no place for {unseen}, which may be the new card")
        gain = _("If the new card is {unseen}, it can move straight to {place}.")
        if depth_under(start, contrast.move.card):
            gain = _("If the new card is {unseen}, you can give {place} to the deeper of the two.")
        edge = _("shows you the new card before you give up the place that {unseen} needs")
    upshot = _("Now no card in sight can take {unseen}.")
    if first.rank == KING:
        upshot = _("Now there is no space for {unseen}.")
    return _told(loss, gain, edge, upshot, **parts)
