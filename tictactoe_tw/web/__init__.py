"""The web port: the page, the HTTP API and the way in for WebSockets."""
