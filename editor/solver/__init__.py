"""The solver in the editor: verdicts, solutions, and the queues that work."""
