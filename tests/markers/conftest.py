from tests.battles.conftest import a, b

__all__ = ["a", "b"]
