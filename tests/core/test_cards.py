import pytest

from parlour.core.cards import DECK, TEN, UNSEEN, Card, Suit, read_deck, write_cards
from parlour.core.errors import NotationError


@pytest.mark.parametrize("text", ["TH", "th", "10H", "10♥", "T♡", "10♥\ufe0f", " ｔｈ "])
def test_every_way_of_typing_a_card(text):
    assert Card.read(text) == Card.of(TEN, Suit.HEARTS)


@pytest.mark.parametrize("text", ["", "1H", "11H", "HT", "AX", "??", "AS2"])
def test_what_is_not_a_card(text):
    with pytest.raises(NotationError, match="is not a card"):
        Card.read(text)


def test_a_card_describes_itself():
    card = Card.read("TH")
    assert (str(card), card.label, card.spoken) == ("TH", "10♥", "ten of hearts")
    assert (card.rank, card.suit, card.is_red) == (10, Suit.HEARTS, True)
    assert str(UNSEEN) == "??"


def test_a_deck_is_checked():
    assert read_deck(write_cards(DECK).replace(" ", ", ")) == DECK
    assert read_deck(write_cards(DECK[:25]), fewest=25) == DECK[:25]
    with pytest.raises(NotationError, match="has 51 cards and needs 52"):
        read_deck(write_cards(DECK[1:]))
    with pytest.raises(NotationError, match="duplicate card: AC"):
        read_deck(write_cards(DECK) + " ac")
