"""The rules of the game: buttons in, events out.

Compiled with mypyc where a C compiler exists. It uses no pydantic, clock, file or global
random state, so the same course, seed and buttons give the same game everywhere.
"""
