"""Games out of the application, as pictures and as fumen."""
