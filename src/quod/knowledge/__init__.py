"""Rules and notes, and their retrieval as hints."""
