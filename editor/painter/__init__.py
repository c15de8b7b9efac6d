"""The level's field, live, and the painter for every kind of diagram."""
