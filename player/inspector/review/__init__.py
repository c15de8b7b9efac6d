"""The inspector's review of a player's moves."""
