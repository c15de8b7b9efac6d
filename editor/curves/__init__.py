"""Plots across a course's levels: speeds and gimmicks."""
