"""Searching ahead of need, so that no player waits for a deal."""

import asyncio
import logging
from contextlib import suppress

from freecell_bot.server import daily
from freecell_bot.server.calendar import ONE_DAY, day_of
from freecell_bot.server.context import Server
from freecell_bot.server.faults import StoreAway
from freecell_bot.server.workers import WorkersBusy

_REST_SECONDS = 60
_log = logging.getLogger(__name__)


async def keep_stocked(server: Server, realm: str) -> None:
    """For ever: have the dailies around today chosen, and fill the stocks after a draw or a rest."""
    while True:
        try:
            today = day_of(server.clock(), "UTC")
            for shift in (0, 1, -1, 2):
                await daily.deal_for(server, realm, today + shift * ONE_DAY)
            with suppress(TimeoutError):
                async with asyncio.timeout(_REST_SECONDS):
                    await server.stock_drawn.wait()
            while await server.shelf.restock():
                pass
            server.stock_drawn.clear()
        except (StoreAway, WorkersBusy) as error:
            _log.info("Will look for deals later: %s", error)
            await asyncio.sleep(_REST_SECONDS)
