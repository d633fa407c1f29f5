"""Measures the real app on real firmware, emulated or attached."""
