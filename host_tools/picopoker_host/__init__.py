"""The `picopoker` command. Importing this package lets CPython import the board's code."""

from picopoker_host.shims import aes, ticks, viper

aes.install()
ticks.install()
viper.install()
