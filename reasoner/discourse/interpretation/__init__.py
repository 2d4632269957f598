"""What one sentence of a text is taken to say: its readings, and what is guessed beyond them."""
