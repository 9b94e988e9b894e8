"""What the features share. It knows none of them."""
