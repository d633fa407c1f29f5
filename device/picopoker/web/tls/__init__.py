"""HTTPS, which a browser demands before it lends a page the camera. docs/https.md has the design.

The firmware's `ssl` keeps 26 KB of heap for a connection, and a game cannot spare that. This TLS 1.3 server
decrypts each record where it is wanted, and so needs no buffer for one. AES and SHA-256 are the firmware's.
"""

from micropython import const

from picopoker.runtime.scenes import Scene

KEYS_PATH = const("https.keys")
KEY_BYTES = const(32)

# A record's header has what it holds, an outdated version, and its length.
HEADER = const(5)
CHANGE_CIPHER_SPEC = const(20)
ALERT = const(21)
HANDSHAKE_MESSAGE = const(22)
DATA = const(23)
RECORD_VERSION = const(0x0303)

HELLO = Scene("picopoker.web.tls.hello", code_kb=2)
RECORDS = Scene("picopoker.web.tls.records", code_kb=3, work_kb=3)
HANDSHAKE = Scene("picopoker.web.tls.handshake", code_kb=5, work_kb=8, needs=(HELLO, RECORDS))
