"""Agrees on a connection's keys, and then leaves the heap."""
