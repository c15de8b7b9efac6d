"""Values and tables as text, for people and for spreadsheets."""
