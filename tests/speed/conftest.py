from tests.rights.conftest import dice, world

__all__ = ["dice", "world"]
