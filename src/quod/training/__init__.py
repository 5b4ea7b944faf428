"""Training of the T5 decomposer and planner."""
