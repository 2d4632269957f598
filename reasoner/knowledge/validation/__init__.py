"""What is wrong with some sources."""
