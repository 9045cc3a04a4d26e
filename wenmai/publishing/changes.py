"""What a build changes, told by a digest for each subject that is taken while its statements are written."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryFile

from wenmai.ledger.feed import Subject
from wenmai.ledger.registry import Registry
from wenmai.publishing.feed_pages import Change

_DIGEST_MASK = (1 << 63) - 1


class Changes:
    def __init__(self, folder: Path | None) -> None:
        """Statements wait in a temporary file in `folder`. Without one, only digests are kept."""
        self.digests: dict[str, int] = defaultdict(int)
        self._spool = TemporaryFile(buffering=1 << 20, dir=folder) if folder else None  # noqa: SIM115
        self._spooled = 0
        self._parts: dict[str, list[tuple[int, int]]] = defaultdict(list)

    def add(self, subject: str, statements: bytes) -> None:
        """A subject may come in several parts, in any order; the lines of each must be sorted."""
        digest = int.from_bytes(hashlib.sha256(statements).digest()[:8])
        self.digests[subject] = (self.digests[subject] + digest) & _DIGEST_MASK
        if self._spool:
            self._parts[subject].append((len(statements), self._spooled))
            self._spooled += self._spool.write(statements)

    def since(self, before: Mapping[str, Subject], now: str) -> tuple[list[Subject], list[str]]:
        """The subjects that are new or changed, and those that are gone."""
        changed = sorted(s for s, digest in self.digests.items() if s not in before or before[s].digest != digest)
        return [Subject(s, self.digests[s], now) for s in changed], sorted(before.keys() - self.digests.keys())

    def told(
        self, changed: list[Subject], gone: list[str], before: Mapping[str, Subject], registry: Registry, base: str
    ) -> Iterator[Change]:
        """What is gone comes last, so that a mirror has a merge's survivor by then."""
        assert self._spool
        self._spool.flush()
        splits = {base + path: base + origin for path, origin in registry.splits().items()}
        for term, _, _ in changed:
            entity = term[1:-1]
            statements = b"".join(os.pread(self._spool.fileno(), *part) for part in self._parts[term]).decode()
            if term in before:
                yield Change(type="Changed", entity=entity, statements=statements)
            else:
                origin = splits.get(entity, "")
                yield Change(type="Split" if origin else "Added", entity=entity, origin=origin, statements=statements)
        successors = {base + e.path: base + e.successor for e in (registry.entries() if gone else ()) if e.successor}
        for term in gone:
            into = successors.get(entity := term[1:-1], "")
            yield Change(type="Merged" if into else "Deleted", entity=entity, into=into, statements="")

    def close(self) -> None:
        if self._spool:
            self._spool.close()
