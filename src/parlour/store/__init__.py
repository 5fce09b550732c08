"""The data file: players, preferences, results and games in progress."""
