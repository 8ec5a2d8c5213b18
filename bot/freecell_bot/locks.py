"""Taking turns by name within one process."""

import asyncio
from weakref import WeakValueDictionary


class Locks:
    """A first-come lock for each name, which lasts while anyone holds it or waits for it."""

    def __init__(self) -> None:
        self._locks = WeakValueDictionary[str, asyncio.Lock]()

    def __getitem__(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())
