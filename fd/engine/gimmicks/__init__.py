"""The behaviour of each gimmick that changes the game."""
