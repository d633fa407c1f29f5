"""The board's HTTP and DNS servers."""
