"""The tables in a file, whatever its syntax, as cells with their text and links."""
