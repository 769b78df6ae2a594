"""Pure functions from a room to what is sent. `view.py` has the table of a view's parts.

No view holds a solution of an open round, a hand that is yet to come, or another's token.
"""
