"""Pure functions from a view to components and pictures."""
