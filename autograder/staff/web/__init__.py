"""The marking desk and the course server: web apps that call only the workflows."""
