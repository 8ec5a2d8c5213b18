"""Waiting for a change without polling."""

import asyncio

TIMEOUT = 20


class Changes:
    def __init__(self):
        self._waiters = {}

    def announce(self):
        for future, predicate in self._waiters.items():
            if not future.done() and (found := predicate()):
                future.set_result(found)

    async def until(self, predicate, describe, seconds=TIMEOUT):
        """The predicate's first true value."""
        if found := predicate():
            return found
        future = asyncio.get_running_loop().create_future()
        self._waiters[future] = predicate
        try:
            return await asyncio.wait_for(future, seconds)
        except TimeoutError:
            raise AssertionError(f"Waited {seconds} s for {describe()}") from None
        finally:
            del self._waiters[future]
