"""The finished hands and evenings, in files of their own that need nothing from the save."""
