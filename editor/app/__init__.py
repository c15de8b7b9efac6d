"""The application: its window, menus and help, and how it starts and ends."""
