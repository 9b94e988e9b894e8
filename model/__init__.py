"""What a table, a result and a rating are, as plain values with no SQL, Discord or wording."""
