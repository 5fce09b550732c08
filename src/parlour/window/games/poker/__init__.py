"""The function keys of Poker Solitaire, and the screens behind them."""
