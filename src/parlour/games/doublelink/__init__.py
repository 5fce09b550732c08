"""DoubleLink: falling two-coloured pieces against the Meanies."""
