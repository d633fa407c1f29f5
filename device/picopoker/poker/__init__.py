"""The two calculators, at the import paths that programs know them by."""
