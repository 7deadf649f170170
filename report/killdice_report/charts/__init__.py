"""Draws a chart of the Document: layout.py, and a drawer for each sort of drawing."""
