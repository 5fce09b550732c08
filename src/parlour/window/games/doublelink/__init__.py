"""DoubleLink: an arcade cabinet with its own menu, played in real time."""
