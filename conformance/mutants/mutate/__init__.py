"""Measures what the vectors catch, by putting mistakes into copies of the reference."""
