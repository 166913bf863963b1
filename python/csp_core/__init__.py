"""A constraint solver."""
