"""Where the sentence encoder's files are. Finding them needs no PyTorch."""

from pathlib import Path

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
FILES = ("config.json", "tokenizer.json", "model.safetensors")


def encoder_files(folder: str | Path | None = None) -> list[Path]:
    """The paths of FILES, in that folder or in the hub's cache, which downloads 90 MB the first time."""
    if folder is None:
        return _from_hub()
    if missing := [name for name in FILES if not Path(folder, name).is_file()]:
        raise ValueError(f"The `encoder` folder {folder} lacks {', '.join(missing)} of {ENCODER}.")
    return [Path(folder, name) for name in FILES]


def _from_hub() -> list[Path]:
    from huggingface_hub import constants, hf_hub_download

    constants.HF_HUB_DISABLE_TELEMETRY = True
    try:
        # With a commit as the revision, a cached file is returned without any request.
        return [Path(hf_hub_download(ENCODER, name, revision=REVISION)) for name in FILES]
    except Exception as error:  # the hub raises its own errors, its HTTP client's and the disk's
        raise ValueError(
            f"Can't download {ENCODER} from huggingface.co ({type(error).__name__}). Copy its "
            f"{', '.join(FILES)} to a folder, and name that in the `encoder` setting."
        ) from error
