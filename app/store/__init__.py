"""SQLite: the tables, the migrations that make them, and durable transactions."""
