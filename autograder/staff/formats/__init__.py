"""Dates, tables and other text as staff, students and other systems write them."""
