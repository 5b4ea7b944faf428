"""The workbench page and the HTTP API."""
