"""The statistics page, high scores, and the figures that dialogs share with them."""
