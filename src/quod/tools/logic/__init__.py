"""The logic tool."""
