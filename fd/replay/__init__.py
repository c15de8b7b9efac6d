"""Recording games, and playing them back."""
