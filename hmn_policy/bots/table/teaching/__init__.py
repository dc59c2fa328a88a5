"""What a builder's example dialogues teach a table bot."""

from hmn_policy.bots.table.teaching.lessons import Lessons

__all__ = ["Lessons"]
