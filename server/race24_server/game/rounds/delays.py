"""How long the rules wait for the network, in milliseconds."""

CREDIT_CAP = 250
"""The most network delay that is forgiven."""

RELAY = 50
"""The time allowed for news to pass from one server to another through the store."""

GRACE = 10_000
"""How long a seat that has dropped is waited for."""
