"""Textbook rules and the user's notes, and the search that turns them into hints."""
