"""Plain words, sheets and typed fields, in and out."""
