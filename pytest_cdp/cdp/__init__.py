"""The connection to a browser: its WebSocket, its sessions and its HTTP endpoint."""
