"""Every room in one file, and from there into any store."""
