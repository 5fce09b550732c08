"""Tells a stake three times: as the other line's loss, as the better line's gain, and as both."""

from typing import NamedTuple

from parlour.core.cards import DECK, KING, Card, Cards
from parlour.core.i18n import _, ngettext
from parlour.games.patience.phrases import SPACE, Phrase, listed, phrase
from parlour.games.patience.plays import (
    Play,
    blockers,
    depth_under,
    has_place,
    is_like,
    is_out_of_reach,
    is_seen,
    waiting_for,
)
from parlour.games.patience.reach import last_chances, seen_stock, shift_from_taking
from parlour.games.patience.stakes import Contrast, Kind, Stake
from parlour.games.patience.state import State
from parlour.games.patience.stuck import reachable_places, within_reach

_MOST_NAMED = 3


class Telling(NamedTuple):
    loss: Phrase
    """The other move is the subject of this clause, as in "keeps 7♦ stuck on 3 hidden cards"."""
    gain: Phrase
    """This sentence ends the better plan."""
    edge: Phrase
    """The better way is the subject of this clause, as in "keeps 7♦ within reach"."""
    upshot: Phrase = Phrase()
    """This sentence is true at the end of the other line."""


def telling(stake: Stake, contrast: Contrast) -> Telling | None:
    start = contrast.start
    tellers = {
        Kind.FREED: _of_freed,
        Kind.HOUSED: _of_unseen,
        Kind.UNDECIDED: _of_undecided,
        Kind.SUPPOSED: _of_supposed,
        Kind.DEFERRED: _of_deferred,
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
            gain = _("Drawing can now reach {cards}.")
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
            gain = _("{card} is uncovered, ready for its foundation.")
        case Kind.DEEPER:
            parts["fewer"] = depth_under(start, stake.cards[-1])
            loss = _("leaves {card} on a deeper pile, with {hidden}")
            gain = _("The pile under {card} had {hidden}, and a deep pile takes longest to clear.")
            edge = _(
                "starts on the deeper pile: {hidden} under {card}, against {fewer} under {other}"
            )
        case Kind.AHEAD:
            parts["fewer"], parts["more"] = (len(end.stock) for end in contrast[-2:])
            loss = _("leaves {cards} in the stock for now")
            gain = _("This way has played {cards} from the stock, which must be emptied to win.")
            edge = _("has played {cards} already, which leaves {fewer} in the stock, not {more}")
        case _:
            loss = _("uses up the place on {card}, which you may want later")
            gain = _("{card} is still free, so you can choose later what to do with it.")
            edge = _("keeps {card} free until you know what needs it")
    return _told(loss, gain, edge, upshot, **parts)


def _told(
    loss: str, gain: str, edge: str, upshot: str = "", **parts: Card | Phrase | str | int
) -> Telling:
    phrases = (phrase(each, **parts) for each in (loss, gain, edge, upshot))
    return Telling(*(each._replace(words=each.words.strip()) for each in phrases))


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
            "{card} is ready to play, so waiting lost nothing. By now you would know the whole "
            "stock, and could first take any raised card that you need."
        )
    upshot = ""
    if last_chances(contrast.spoilt) and not last_chances(contrast.start):
        upshot = _("The cards marked 1× will not come round again, even if you need them.")
    loss = _("changes which cards the next pass shows, before you know which you need")
    edge = _("lets you see the whole stock before you change which cards come round")
    return _told(loss, gain, edge, upshot, card=card)


def _of_supposed(stake: Stake, contrast: Contrast) -> Telling:
    """A hidden card is named but cannot be outlined, so it goes into the words as plain text."""
    assert stake.supposed
    (cards, among, gain, route, blocked), kept = stake.supposed, contrast.kept

    def named(card: Card | None) -> Card | str | None:
        return cards[0].label if card == cards[0] else card

    def told(play: Play) -> Phrase:
        words = _("{card} to the space") if play.parent is None else _("{card} on {parent}")
        words = _("{card} to the foundation") if play.to_foundation else words
        return phrase(words, card=named(play.card), parent=named(play.parent))

    deed = _("get {gain} out of the stock") if gain in kept.stock else _("free {gain}")
    case = _("if the new card is {first}")
    odds = _("Of the {among} cards that it might be, {count} would do as well.")
    if len(cards) == 1:
        odds = ""
    elif len(cards) == 2:
        case, odds = _("if the new card is {first} or {second}"), ""
    elif 2 * len(cards) > among:
        case = _("next, which most new cards allow")
    else:
        case = _("if the new card is one of {count}, such as {first}")
    names = {
        "first": cards[0].label,
        "second": cards[-1].label,
        "count": len(cards),
        "among": among,
    }
    why = _("no draw reaches {blocked}")
    if not is_out_of_reach(contrast.spoilt, blocked):
        why = _("{blocked} cannot be reached while there is a card for it to go on")
        if not has_place(contrast.spoilt, blocked):
            why = _("{blocked} has nothing to go on")
    ours = _("Suppose that the new card is {first}. You can then play {plays}. {odds}")
    theirs = _("Suppose again that the new card is {first}. Here {why}.")
    if not stake.supposed.uses_new_card:
        case, theirs = _("next, unless the new card helps"), _("Now {why}.")
        ours = _("Whatever turns up, you can go on to play {plays}.")
    return _told(
        _("loses the chance to {deed} {case}"),
        ours,
        _("can then {deed}"),
        theirs,
        deed=phrase(deed, gain=gain),
        case=case.format(**names),
        first=cards[0].label,
        odds=odds.format(**names),
        plays=listed([*map(told, route)], _(", then ")),
        why=phrase(why, blocked=named(blocked)),
    )


def _of_deferred(stake: Stake, contrast: Contrast) -> Telling:
    """The words name the cards between which the player will later choose."""
    card, kept = stake.cards[0], contrast.kept
    seen = seen_stock(kept)
    gained, lost = (
        listed([seen[place] for place in sorted(places) if place < len(seen)][:2], _(" or "))
        for places in shift_from_taking(kept, card)
    )
    choice = _("Decide about it once you have seen the card under {opener}.")
    if lost.cards and gained.cards:
        choice = _("To leave it keeps {lost} within reach, and to take it brings {gained}.")
    elif lost.cards:
        choice = _("To leave it keeps {lost} within reach, if the new card makes that useful.")
    return _told(
        _("shifts the draws too soon: it can wait until you see the card under {opener}"),
        _("{card} can still be played, so waiting lost nothing.") + f" {choice}",
        _("shows you the card under {opener} before you choose what the draws reach"),
        _("Taking {card} has shifted the draws, and that cannot be undone."),
        card=card,
        opener=contrast.freed_in(kept)[0],
        gained=gained,
        lost=lost,
    )


def _of_spared(stake: Stake, contrast: Contrast) -> Telling | None:
    """With the card in the stock, the player can choose between two sets of cards to draw."""
    card, kept, spoilt = stake.cards[0], contrast.kept, contrast.spoilt
    gained = sorted(shift_from_taking(kept, card).gained) if stake.route else []
    for cards, loss, gain, edge in (
        (
            within_reach(kept),
            _("puts {cards} out of reach, and is not needed yet"),
            _("{card} is still in the stock, and drawing still reaches {cards}."),
            _("keeps {cards} within reach, and you must play every card of the stock to win"),
        ),
        (
            tuple(kept.stock[place] for place in gained),
            _("uses up a move that could later bring {cards} into reach"),
            _("If you get stuck, you can still play {card}. The next pass then shows {cards}."),
            _("keeps {card} in reserve, to bring {cards} into reach"),
        ),
    ):
        if missed := [each for each in cards if each in DECK and is_out_of_reach(spoilt, each)][
            :_MOST_NAMED
        ]:
            upshot = _("Now no draw reaches {cards}.")
            return _told(loss, gain, edge, upshot, card=card, cards=listed(missed))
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
    upshot = _("Now no card in sight can take {unseen}.")
    if first.rank == KING:
        upshot = _("Now there is no space for {unseen}.")
    return _told(loss, gain, edge, upshot, **parts)
