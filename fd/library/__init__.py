"""Many replays at once: finding, indexing, filtering and summarising them."""
