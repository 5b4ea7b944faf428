"""Past results and plans."""
