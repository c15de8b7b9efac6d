"""The expressions of triggers and grades: their names, their grammar and their spellings."""
