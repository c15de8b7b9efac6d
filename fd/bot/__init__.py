"""What can be reached, a player that presses buttons, and playtests made with it."""
