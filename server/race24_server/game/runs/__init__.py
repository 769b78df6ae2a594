"""Runs, in which each seat plays hands at its own pace: sprints, homework and daily hands."""
