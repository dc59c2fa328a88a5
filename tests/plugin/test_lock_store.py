"""The lock store against a real Redis. test_scale_out.py runs it under two Rasa servers."""

import asyncio
import time

import pytest
from rasa.core.lock_store import LockError, LockStore
from rasa.shared.exceptions import InvalidConfigException
from rasa.utils.endpoints import EndpointConfig

from tests.servers import free_port, redis_port  # noqa: F401


@pytest.fixture
def replica(redis_port):  # noqa: F811
    def connect(**settings):
        settings = {"port": redis_port, **settings}
        return LockStore.create(EndpointConfig("127.0.0.1", type="hmn_policy.HMNLockStore", **settings))

    return connect


def test_turns_never_overlap_and_each_replica_keeps_their_order(replica):
    stores, stored = [replica(), replica()], []

    async def turn(number):
        nonlocal stored
        async with stores[number % 2].lock("ann"):
            before = stored
            await asyncio.sleep(0.002)
            stored = [*before, number]

    async def all_at_once():
        await asyncio.gather(*map(turn, range(30)))

    asyncio.run(all_at_once())
    assert sorted(stored, key=lambda number: number % 2) == [*range(0, 30, 2), *range(1, 30, 2)]


def test_one_conversation_does_not_hold_up_another(replica):
    async def nested(store):
        async with store.lock("ann"), store.lock("bob"):
            return len(store.red.keys("hmn:*"))

    store = replica()
    assert asyncio.run(asyncio.wait_for(nested(store), 30)) == 2
    assert store.red.keys("hmn:*") == []


def test_the_lease_outlasts_a_blocked_event_loop(replica):
    async def load_a_model(store):
        async with store.lock("ann"):
            time.sleep(3)
            return store.red.pttl("hmn:lock:ann")

    assert 0 < asyncio.run(load_a_model(replica(lease=2))) <= 2000


def test_a_turn_that_lost_its_lock_is_dropped_and_leaves_the_new_owner_alone(replica, caplog):
    async def overtaken(store):
        async with store.lock("cy"):
            store.red.set("hmn:lock:cy", "another replica")
            await asyncio.sleep(30)

    store = replica(lease=1)
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(overtaken(store))
    assert store.red.getdel("hmn:lock:cy") == b"another replica"
    assert "Dropped a turn" in caplog.text


def test_without_redis_no_turn_runs(replica):
    with pytest.raises(LockError, match="can't be reached"):
        asyncio.run(replica(port=free_port()).lock("ann").__aenter__())


@pytest.mark.parametrize(("settings", "cause"), [({"lease": 0}, "at least 1"), ({"prot": 1}, "prot")])
def test_a_wrong_setting_is_named(replica, settings, cause):
    with pytest.raises(InvalidConfigException, match=cause):
        replica(**settings)
