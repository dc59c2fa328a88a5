"""kb.yml: where the table is, how it is read, and what its columns mean."""

from kb.config.report import describe
from kb.config.table import KBConfig, is_config

__all__ = ["KBConfig", "describe", "is_config"]
