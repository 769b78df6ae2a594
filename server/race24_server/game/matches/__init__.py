"""A match from its start to its end, whichever way its hands are dealt."""
