"""Making a replay frame by frame: branches, and edits that know the game."""
