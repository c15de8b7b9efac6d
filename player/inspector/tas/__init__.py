"""The inspector's tools for making a run frame by frame."""
