"""The recipe by which `run.py package` makes a folder, and on Windows an installer."""
