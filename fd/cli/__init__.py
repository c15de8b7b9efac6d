"""`fd-tool`: everything that needs no window."""
