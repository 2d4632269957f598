"""What a clause says of time: tense, aspect, lengths, ages and how often."""
