"""What a phone must hear to believe that it is online.

Any other answer opens its sign-in window, which has no camera button on Android and drops the network
when it is closed on iOS. Players must reach the page in their real browser.
"""

_APPLE = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"

# An empty answer is sent as a 204.
ANSWERS = {
    "/generate_204": "",
    "/gen_204": "",
    "/generate204": "",
    "/hotspot-detect.html": _APPLE,
    "/library/test/success.html": _APPLE,
    "/connecttest.txt": "Microsoft Connect Test",
    "/ncsi.txt": "Microsoft NCSI",
    "/success.txt": "success\n",
}
