"""Work on stored rooms: backups, a class's file and its vetting, and new host links."""
