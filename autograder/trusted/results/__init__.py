"""The models that the other parts pass to each other."""
