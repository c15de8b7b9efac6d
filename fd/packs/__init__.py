"""Packs: proving a course's levels, publishing it, and checking and installing what was sent."""
