"""From a game's state to pixels. Play, the inspector, the editor and export all draw with this."""
