"""Quod as a Model Context Protocol server."""
