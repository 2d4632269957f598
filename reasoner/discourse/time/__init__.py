"""When things happen: what a text's dates, lengths of time and order of events come to."""
