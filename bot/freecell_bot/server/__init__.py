"""The race server: use cases over the Redis store. It knows no chat network."""
