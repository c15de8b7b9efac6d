"""What the models are made of: their base class, and the kinds of value that a field can hold."""
