"""Property forms, made from the models' fields."""
