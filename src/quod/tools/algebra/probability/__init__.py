"""Probabilities and expected values for dice, coins, cards and draws from an urn."""

KINDS = {"probability of": "language:read", "expected value of": "language:read"}
