"""Turns a message about any table into a Command."""

from hmn_policy.bots.table.parser.parser import Attention, Parse, Parser

__all__ = ["Attention", "Parse", "Parser"]
