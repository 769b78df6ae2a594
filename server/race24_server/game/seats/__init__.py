"""Who is in a room: coming and going, names, teams, the class list and its cards."""
