"""Plots across a course's levels: speeds, gimmicks and the bot's clear rates."""
