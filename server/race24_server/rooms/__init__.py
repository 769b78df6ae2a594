"""Live rooms: the rules joined to a store, a clock and whoever is listening.

A `Session` reads one socket's messages. The `Hub` keeps an `Audience` for each room that has
sockets here. The audience's `Runner` stores what happens, and only then lets it tell anybody.
"""
