"""Faults of a course whose values are each valid: it can be edited and saved, but not played."""
