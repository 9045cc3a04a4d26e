"""Running the server: its socket, and what every request passes through."""
