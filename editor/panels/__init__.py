"""The panels of the Edit workspace."""
