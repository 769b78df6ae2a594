"""The network: one port for the page, the HTTP routes and the socket."""
