"""A Rasa policy that answers from a table with a hierarchical memory network."""

from importlib import import_module
from typing import Any

# Imported on first use: rasa and torch take seconds, which `hmn --help` must not pay.
_MODULES = {
    "Assistant": "hmn_policy.assistant",
    "HMNGenerator": "hmn_policy.plugin.generator",
    "HMNImporter": "hmn_policy.plugin.importer",
    "HMNLockStore": "hmn_policy.plugin.lock_store",
    "HMNPolicy": "hmn_policy.plugin.policy",
    "HMNRouter": "hmn_policy.plugin.intent_examples",
    "HMNTrackerStore": "hmn_policy.plugin.tracker_store",
}

__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)
