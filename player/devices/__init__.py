"""Keyboards, pads and sound: from a device to buttons, and from events to a speaker."""
