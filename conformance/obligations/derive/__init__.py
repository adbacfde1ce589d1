"""Derives the obligations of each clause, and writes a copy of the reference that can test them."""
