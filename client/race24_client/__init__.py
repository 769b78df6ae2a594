"""The browser client: static files that the server reads from this folder."""
