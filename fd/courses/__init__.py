"""Finding, loading and checking courses."""
