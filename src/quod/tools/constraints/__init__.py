"""The constraints tool."""
