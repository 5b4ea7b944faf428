"""Figures as terminal text, SVG and image files."""
