"""The one reader of users' text, which keeps each value's place, and the writing of text back."""
