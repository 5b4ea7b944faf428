"""The reading machinery that the families share: it accounts for every word, or declines."""
