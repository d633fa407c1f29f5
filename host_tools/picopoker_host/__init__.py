"""The `picopoker` command. Importing this package lets CPython import the board's code."""

from picopoker_host.shims import viper

viper.install()
