"""Routes a problem: rules first, then a model's readings, run, checked and compared."""
