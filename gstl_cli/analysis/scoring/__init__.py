"""The default score: signals from the fit and the text, weighed by small learned trees."""
