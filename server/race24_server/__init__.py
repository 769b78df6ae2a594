"""The race24 server.

Everything in this package is private. Programs rely on the command line, the HTTP routes and the
socket protocol, and on the library `race24_solver`.
"""
