from picopoker_host import bundle, symbols

MODULES = {
    "base": """
_shared_constant = 1
def _helper(): return "_a_string"
class Base:
    def __init__(self): self._inherited = _helper()
class Plain:
    def __init__(self): self._private_field, self._reached, self._by_name = 2, 3, 4
    def field(self): return self._private_field
    def keyword(self, _given=0): return _given
""",
    "user": """
from base import Base, Plain, _shared_constant
_0 = "taken"
_private_other = 6
class Child(Base):
    def get(self): return self._inherited
plain = Plain()
print(_shared_constant, plain.field(), plain._reached, getattr(plain, "_by_name"), plain.keyword(_given=5))
print(_private_other, Child().get(), _0)
""",
}


def test_stripping_removes_private_names_and_keeps_behaviour(micropython, tmp_path):
    keep = symbols.shared_names(MODULES.values())
    (board := tmp_path / "board").mkdir()
    for name, source in MODULES.items():
        (tmp_path / f"{name}.py").write_text(source)
        compiled = bundle.compile_module(tmp_path / f"{name}.py")
        (board / f"{name}.mpy").write_bytes(stripped := symbols.strip(compiled, keep))
        assert b"_private" in compiled
        assert b"_private" not in stripped
    assert micropython.run("import user", path=[board]) == "1 2 3 4 5\n6 _a_string taken\n"
