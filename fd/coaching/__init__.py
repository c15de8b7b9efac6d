"""Reviewing a player's moves: how good each was, why, and what would have been better."""
