"""The families whose solution is a list of whole numbers, one to a module."""
