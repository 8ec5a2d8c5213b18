"""Memory that cannot grow without bound."""

from collections import OrderedDict
from typing import Generic, TypeVar

Key = TypeVar("Key")


class Recent(Generic[Key]):
    """A set that forgets its oldest members."""

    def __init__(self, size: int = 4096) -> None:
        self._size = size
        self._keys: OrderedDict[Key, None] = OrderedDict()

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def add(self, key: Key) -> None:
        self._keys[key] = None
        self._keys.move_to_end(key)
        if len(self._keys) > self._size:
            self._keys.popitem(last=False)

    def discard(self, key: Key) -> None:
        self._keys.pop(key, None)
