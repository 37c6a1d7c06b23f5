"""Tables, machine formats, plots and the HTML page."""
