"""The app on the firmware's own Wi-Fi driver, lwIP and DHCP server, with no stand-in on the board.

The radio is rp2040py's model of the CYW43. Phones and routers are objects in this process that hand it
Ethernet frames, so no socket is opened. Time is the board's, and passes only when a test lets it.
"""
