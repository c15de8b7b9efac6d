"""Fumen v115, the text in which this community shares boards."""
