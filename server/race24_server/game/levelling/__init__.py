"""How fast each player is, and the hands and the handicap that follow from it."""
