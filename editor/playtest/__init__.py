"""Trying the open course: by hand, by bot, and with recorded games."""
