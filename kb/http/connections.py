"""HTTP connections that are kept while they are in use, and that nobody has to close.

A session belongs to one event loop and must be closed, but Rasa runs several loops and drops its NLG without
notice. So each loop's session closes itself, when it falls idle or when the loop cancels its tasks.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp

IDLE = 2.0  # seconds; less than the 5 after which the server hangs up


class _Pool:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        connector = aiohttp.TCPConnector(keepalive_timeout=IDLE)
        self.session = aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())
        self.begun = self.ended = 0  # calls
        self._closer = loop.create_task(self._close_when_idle(loop))

    async def _close_when_idle(self, loop: asyncio.AbstractEventLoop) -> None:
        try:
            ended_before = -1
            while self.begun > ended_before:
                ended_before = self.ended
                await asyncio.sleep(IDLE)
        finally:
            del _pools[loop]
            await self.session.close()


_pools: dict[asyncio.AbstractEventLoop, _Pool] = {}


@contextmanager
def shared_session() -> Iterator[aiohttp.ClientSession]:
    loop = asyncio.get_running_loop()
    pool = _pools[loop] = _pools.get(loop) or _Pool(loop)
    pool.begun += 1
    try:
        yield pool.session
    finally:
        pool.ended += 1
