"""An author's own pictures and music: finding, reading, measuring and checking them."""
