"""Downloads the public corpora from their publishers."""

import hashlib
import zlib
from functools import lru_cache
from http.client import HTTPException
from io import BytesIO
from pathlib import Path
from urllib.request import urlopen
from zipfile import BadZipFile, ZipFile

import yaml
from rich.console import Console
from rich.progress import DownloadColumn, Progress

from hmn_policy.research.corpora.catalog import PUBLIC, cache_folder
from hmn_policy.research.corpora.files import CorpusError

PUBLISHER = "https://raw.githubusercontent.com"
SOURCES = Path(__file__).with_name("sources.yml")
TIMEOUT_SECONDS = 30


def fetch(name: str, host: str = PUBLISHER) -> Path:
    """Downloads what the user's cache lacks of a corpus, and returns its folder."""
    if name not in PUBLIC:
        raise CorpusError(f"{name} is not one of {', '.join(PUBLIC)}")
    layout = PUBLIC[name]
    source = yaml.safe_load(SOURCES.read_text(encoding="utf-8"))[layout.folder]
    folder = cache_folder() / layout.folder
    if "path" not in source:
        raise CorpusError(f"{name} can't be fetched. {source['instead']} Put them in {folder}.")
    folder.mkdir(parents=True, exist_ok=True)
    with Progress(
        *Progress.get_default_columns(), DownloadColumn(), console=Console(stderr=True)
    ) as progress:
        download = lru_cache(maxsize=1)(lambda url: _download(url, progress))  # an archive, only once
        for file in filter(None, (layout.entities, *layout.splits.values())):
            path, checksum = folder / file, source["sha256"].get(file)
            if path.exists() and _matches(path.read_bytes(), checksum):
                continue
            address = source.get("archive") or source.get("folders", {}).get(file, "") + file
            url = f"{host.rstrip('/')}/{source['path']}/{address}"
            content = _unzipped(download(url), f"data/{file}", url) if "archive" in source else download(url)
            if not _matches(content, checksum):
                raise CorpusError(f"{url} does not have the expected SHA-256 checksum, so it was not kept")
            partial = path.with_suffix(".part")
            partial.write_bytes(content)
            partial.replace(path)
    return folder


def _matches(content: bytes, checksum: str | None) -> bool:
    return checksum is None or hashlib.sha256(content).hexdigest() == checksum


def _unzipped(archive: bytes, member: str, url: str) -> bytes:
    try:
        return ZipFile(BytesIO(archive)).read(member)
    except (BadZipFile, KeyError, zlib.error) as error:
        raise CorpusError(f"{url} is not a zip archive that holds {member}") from error


def _download(url: str, progress: Progress) -> bytes:
    content = bytearray()
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            task = progress.add_task(url.rpartition("/")[2], total=response.length)
            while chunk := response.read(1 << 16):
                content += chunk
                progress.advance(task, len(chunk))
            missing = response.length
    except (OSError, HTTPException) as error:
        raise CorpusError(f"Could not download {url}: {error}") from error
    if missing:
        raise CorpusError(f"Could not download {url}: the connection closed {missing} bytes early")
    return bytes(content)
