"""Kept for reply_cache."""

from quod.core.files import replacing

__all__ = ["replacing"]
