"""The workings of the mode in `tables.py`: its plan, state, standings, tables and views."""
