"""Keeping a server that runs for months as small as what it holds."""

import ctypes
import gc
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8
_ALLOCATIONS_BETWEEN_COLLECTIONS = 5000


def prepare_memory() -> None:
    """Before the server has threads."""
    # A full collection walks every module and dictionary, and stalls a page for tenths of a second.
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    if _GLIBC:
        # With a heap for each thread, every heap would in time grow to hold a snapshot's caches.
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def release_memory() -> None:
    """After a switch. Cycles hold the old snapshot, with its descriptors and lock, and full collections are rare."""
    gc.collect()
    if _GLIBC:
        _GLIBC.malloc_trim(0)
