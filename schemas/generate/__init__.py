"""What is made from the models: the JSON Schemas and the manual's reference pages."""
