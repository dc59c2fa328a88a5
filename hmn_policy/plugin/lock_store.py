"""A Redis lock store under which replicas lose no turn.

Rasa's own reads a list of tickets, changes it and writes it back, so two replicas can both be served. It
also keeps a dead replica's ticket for a minute.
"""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from weakref import WeakValueDictionary

from rasa.core.lock import TicketLock
from rasa.core.lock_store import LockError, RedisLockStore
from rasa.shared.exceptions import InvalidConfigException
from rasa.utils.endpoints import EndpointConfig
from redis.exceptions import LockNotOwnedError, RedisError
from redis.lock import Lock

logger = logging.getLogger(__name__)

DEFAULT_LEASE = 5.0  # seconds for which a dead replica keeps its conversations waiting
RENEWALS_PER_LEASE = 5
POLL = 0.02  # seconds between tries while another replica has the conversation


class HMNLockStore(RedisLockStore):
    """Takes the settings of Rasa's Redis lock store, and `lease`."""

    def __init__(self, endpoint_config: EndpointConfig) -> None:
        settings = dict(endpoint_config.kwargs)
        try:
            self._lease = float(settings.pop("lease", DEFAULT_LEASE))
            super().__init__(host=endpoint_config.url or "localhost", **settings)
        except (TypeError, ValueError) as error:
            raise InvalidConfigException(f"A setting under lock_store is wrong: {error}") from error
        if not self._lease >= 1:
            raise InvalidConfigException("The lease under lock_store must be at least 1 second.")
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def lock(self, conversation_id: str, *_: float, **__: float) -> AsyncIterator[TicketLock]:
        """Held for as long as the turn runs. A turn that loses it is cancelled, to store no stale tracker."""
        lease = self.red.lock(f"hmn:{self.key_prefix}{conversation_id}", self._lease, thread_local=False)
        turn = asyncio.current_task()
        assert turn is not None
        # Redis serves whoever asks first after a release, so this replica's messages queue here, in order.
        async with self._queues.setdefault(conversation_id, asyncio.Lock()):
            await _acquire(lease)
            try:
                with _renewing(lease, self._lease / RENEWALS_PER_LEASE, on_loss=turn.cancel):
                    yield self.create_lock(conversation_id)
            finally:
                with suppress(RedisError):  # it lapses by itself
                    await asyncio.to_thread(lease.release)


async def _acquire(lease: Lock) -> None:
    try:
        while not await asyncio.to_thread(lease.acquire, blocking=False):
            await asyncio.sleep(POLL)
    except RedisError as error:
        raise LockError(f"The lock store can't be reached: {error}") from error


@contextmanager
def _renewing(lease: Lock, interval: float, on_loss: Callable[[], object]) -> Iterator[None]:
    """Renews from a thread, because Rasa blocks its event loop for seconds when it loads a model."""
    loop, ended = asyncio.get_running_loop(), threading.Event()

    def give_up() -> None:
        if not ended.is_set():
            logger.error("Dropped a turn: its lock %s lapsed, and another replica may have it.", lease.name)
            on_loss()

    def renew() -> None:
        while not ended.wait(interval):
            try:
                lease.reacquire()
            except LockNotOwnedError:
                loop.call_soon_threadsafe(give_up)
                return
            except RedisError as error:
                if not ended.is_set():
                    logger.warning("Could not renew the lock %s: %s", lease.name, error)

    threading.Thread(target=renew, name="hmn-lease", daemon=True).start()
    try:
        yield
    finally:
        ended.set()
