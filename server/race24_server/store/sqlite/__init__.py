"""The store on SQLite, with its automatic copies and its rescue."""
