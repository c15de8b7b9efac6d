"""Keys as places on the keyboard, whatever its layout."""
