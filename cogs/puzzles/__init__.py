"""`/eights puzzle`: find the one winning move."""
