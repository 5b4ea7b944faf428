"""The built-in tools. Each reads, solves and checks one field."""
