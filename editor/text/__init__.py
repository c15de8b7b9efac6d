"""The course as text, and its problems."""
