"""Confined execution of Python programs."""
