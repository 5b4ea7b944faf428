"""The checkers. None shares code with the solver whose work it checks."""
