"""Looking at a replay frame by frame."""
