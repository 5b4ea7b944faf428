"""The programs tool."""
