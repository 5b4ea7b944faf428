"""A graph with any combination of properties: find one, or show that there is none."""
