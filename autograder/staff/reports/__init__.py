"""Write results for people and for other systems."""
