"""The grammar of mathematics, its printers, and equivalence of answers."""
