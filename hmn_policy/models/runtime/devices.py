"""What the host offers to compute on."""

import os

import torch

MOST_THREADS = 4  # beyond which they mostly wait for Python


def choose_device(name: str) -> torch.device:
    """`auto` is a GPU if there is one."""
    gpus = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    available = ["cpu", "cuda", *gpus] if gpus else ["cpu"]
    if name == "auto":
        return torch.device("cuda" if gpus else "cpu")
    if name not in available:
        raise ValueError(f"Device {name} is not available here. Choose from auto, {', '.join(available)}.")
    return torch.device(name)


def has_bfloat16(device: torch.device) -> bool:
    """Whether it has instructions for that. Emulated, bfloat16 is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def keep_more_kernels() -> None:
    """oneDNN compiles a kernel of about 250 kB for each shape, and by default keeps fewer than an epoch has.

    It reads this when it is first used, and PyTorch has no call for it.
    """
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "2048")


def threads_to_share() -> int:
    """For batches that don't depend on each other."""
    return min(os.cpu_count() or 1, MOST_THREADS)
