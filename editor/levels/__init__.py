"""The level table, and the commands on levels."""
