"""Tests of answers. They work on the problem's own tree, and call no solver of this package."""
