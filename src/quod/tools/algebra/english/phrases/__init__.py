"""The grammar's rules. Every module here is loaded, and adds its own."""
