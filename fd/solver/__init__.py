"""The puzzle solver: whether a level can be cleared, in how few pieces, and in how many ways."""
