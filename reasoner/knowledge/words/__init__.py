"""Users' word knowledge, and the words of formulas that it attaches to."""
