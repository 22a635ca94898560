"""Who is who, and how results and the instructor's files become grades."""
