"""What a connection needs once its handshake is over."""
