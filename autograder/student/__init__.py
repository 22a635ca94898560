"""What a student does in their own repository: check, ask for a hint, and pack a submission."""
