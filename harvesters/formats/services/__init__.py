"""What each scholarly service answers or hands out as a file."""
