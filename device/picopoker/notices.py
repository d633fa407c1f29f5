"""What is wrong with the board, for the page, the displays and the serial port."""


class Notices:
    """One line a topic, until the topic is cleared."""

    def __init__(self) -> None:
        self.lines: dict[str, str] = {}
        self.unshown: list[str] = []

    def post(self, topic: str, line: str) -> None:
        if self.lines.get(topic) != line:
            self.clear(topic)
            self.lines[topic] = line
            self.unshown.append(topic)
            print("picopoker:", line)

    def clear(self, topic: str) -> None:
        self.lines.pop(topic, None)
        if topic in self.unshown:
            self.unshown.remove(topic)
