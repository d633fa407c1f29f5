"""The hellos, apart from the rest of the handshake, so that turning a client away takes little heap."""
