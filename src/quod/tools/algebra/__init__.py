"""The algebra tool."""
