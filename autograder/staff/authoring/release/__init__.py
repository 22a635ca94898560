"""Write the students' repository."""
