"""Turns a message about any table into a Command: the KB matches, the network reads, and spans are grounded."""

from hmn_policy.bots.table.parser.parser import Attention, Parse, Parser

__all__ = ["Attention", "Parse", "Parser"]
