"""Reports on stored runs: tables for the terminal, charts, and one self-contained page."""
