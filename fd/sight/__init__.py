"""What the player can see. Worked out here, without Qt, because the bot needs to know too."""
