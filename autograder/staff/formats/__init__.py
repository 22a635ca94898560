"""Dates and tables as staff and other systems write them."""
