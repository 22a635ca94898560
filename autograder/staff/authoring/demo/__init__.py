"""Make up a class, on which a lecturer can try the product."""
