"""How hard levels are, why, and the changes that bring them to a target."""
