"""What a problem needs to know of the sizes of its sets."""
