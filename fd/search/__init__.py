"""What the searches of the bot and of the solver share."""
