import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from zipfile import ZipFile

import pytest
import yaml

from hmn_policy.research.corpora import fetch as fetching
from hmn_policy.research.corpora.catalog import PUBLIC, Corpus, cache_folder
from hmn_policy.research.corpora.files import CorpusError

FILES = {
    "camrest676-entities.json": b"{}",
    **{f"{split}.txt": b"1 hi\tho\n" for split in ("train", "dev", "test")},
}


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """A loopback server with a tiny CamRest: its address and its folder."""
    folder = tmp_path / "site" / "data"
    folder.mkdir(parents=True)
    for name, content in FILES.items():
        (folder / name).write_bytes(content)
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}
    sources = tmp_path / "sources.yml"
    sources.write_text(yaml.safe_dump({"camrest": {"path": "data", "sha256": checksums}}))
    monkeypatch.setattr(fetching, "SOURCES", sources)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("HMN_CORPORA", raising=False)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}", folder
        server.shutdown()


def test_a_fetched_corpus_is_found_by_name(publisher):
    fetching.fetch("camrest", publisher[0])
    assert len(Corpus.find("camrest").read("test")) == 1


def test_a_second_fetch_downloads_only_the_damaged_file(publisher):
    address, site = publisher
    folder = fetching.fetch("camrest", address)
    (folder / "dev.txt").write_text("damaged")
    (site / "train.txt").unlink()
    fetching.fetch("camrest", address)
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == FILES


def test_a_file_with_the_wrong_checksum_is_not_kept(publisher):
    address, site = publisher
    (site / "dev.txt").write_text("1 other\ttext\n")
    with pytest.raises(CorpusError, match=r"dev\.txt does not have the expected SHA-256"):
        fetching.fetch("camrest", address)
    assert not list((cache_folder() / "camrest").glob("dev.*"))


def test_a_missing_file_is_reported_with_its_address(publisher):
    address, site = publisher
    (site / "test.txt").unlink()
    with pytest.raises(CorpusError, match=r"data/test\.txt: HTTP Error 404"):
        fetching.fetch("camrest", address)


def test_files_are_taken_out_of_an_archive_and_checked(publisher):
    address, site = publisher
    checksums = dict.fromkeys(PUBLIC["camrest-raw"].splits.values(), hashlib.sha256(b"[]").hexdigest())
    source = {"path": "data", "archive": "data.zip", "sha256": checksums}
    fetching.SOURCES.write_text(yaml.safe_dump({"camrest/raw": source}))
    (site / "data.zip").write_text("<html>")
    with pytest.raises(CorpusError, match="not a zip archive"):
        fetching.fetch("camrest-raw", address)
    with ZipFile(site / "data.zip", "w") as archive:
        for name in checksums:
            archive.writestr(f"data/{name}", "[]")
    fetching.fetch("camrest-raw", address)
    assert [path.read_text() for path in Corpus.find("camrest-raw").splits.values()] == ["[]", "[]"]


def test_a_corpus_with_no_address_says_where_to_get_and_put_it(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(CorpusError, match=r"from Baidu.*Put them in .*duconv"):
        fetching.fetch("duconv")


def test_only_the_rebuilt_files_lack_a_checksum():
    sources = yaml.safe_load(fetching.SOURCES.read_text())
    unchecked = {
        (name, file)
        for name, layout in PUBLIC.items()
        for file in filter(None, (layout.entities, *layout.splits.values()))
        if "path" in sources[layout.folder] and file not in sources[layout.folder]["sha256"]
    }
    assert unchecked == {
        ("smd", "train.txt"),
        *(("multiwoz", f"{split}.txt") for split in ("train", "dev", "test")),
    }
