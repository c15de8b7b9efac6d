"""The part of the solver that is compiled with the engine."""
