"""Prompts and strategies that turn a problem into readings."""
