"""Poker Solitaire's room: its function keys and the screens behind them."""

from parlour.window.rooms.poker.room import PokerRoom

ROOM = PokerRoom
