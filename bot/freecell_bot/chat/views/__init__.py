"""Tables, boards and leaderboards as replies. Any of them can be drawn again from Redis."""
