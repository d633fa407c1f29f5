"""The `picopoker` command. Importing this package lets CPython import the board's code."""

from picopoker_host.shims import ticks, viper

ticks.install()
viper.install()
