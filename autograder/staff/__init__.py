"""What only staff have. None of it goes into a students' repository."""
