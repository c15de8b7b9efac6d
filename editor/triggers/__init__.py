"""Editing triggers, their actions, counters and grades."""
