"""SHA-256 of files and of cache keys."""

import hashlib
from pathlib import Path


def file_digest(path: Path) -> str:
    with path.open("rb", buffering=0) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
