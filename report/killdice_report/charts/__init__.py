"""One function for each kind of figure. Each returns a Chart: the figure and its numbers."""
