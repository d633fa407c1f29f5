"""The games' tables. On a board they are read where they lie in flash, and so take none of the heap."""

from picopoker import IS_FLASHED, resource


def table(name: str) -> list[bytearray]:
    """Its parts, which must not be written to. Neighbouring parts of a text share a line break."""
    if IS_FLASHED:
        from picopoker.loader.in_place import parts_of

        return parts_of(name)
    with open(resource(name), "rb") as file:
        return [bytearray(file.read())]


def description(field: str) -> str:
    """Flashing compresses the descriptions in a table, and leaves each one's number in its place."""
    if IS_FLASHED and field.isdigit():
        from picopoker.loader import sentence

        return sentence(int(field))
    return field
