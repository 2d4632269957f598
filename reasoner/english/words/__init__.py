"""What is known of single words: their forms, their senses, and what they can name."""
