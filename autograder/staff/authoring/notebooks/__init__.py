"""Make the labs and the weekly notebooks."""
