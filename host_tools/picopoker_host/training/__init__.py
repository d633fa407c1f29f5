"""Builds the template pack from rendered scenes. Needs the `pack` extra, and npm for fonts and artwork."""
