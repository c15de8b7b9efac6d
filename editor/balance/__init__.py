"""The Balance view: ratings, their target and causes, tuning, and the bot's whole games."""
