"""The SQLite file: event log, schedule, card index and backups."""
