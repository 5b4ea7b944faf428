"""The quantities tool."""
