"""What is assumed of proper names: which are one, which differ, and what they say of places."""
