"""The bot's inner loops. They are compiled with the engine, and keep to its limits."""
