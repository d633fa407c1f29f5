"""The finished hands, in files of their own that need nothing from the save."""
