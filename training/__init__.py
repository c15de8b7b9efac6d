"""Fitting the bot's weights by self-play. Run it with `python run.py fit`."""
