"""The most memory that this process has held."""

import ctypes
import sys
from pathlib import Path

MB = 2**20


def peak_memory() -> int:
    """In bytes."""
    if sys.platform == "win32":
        # PROCESS_MEMORY_COUNTERS: two 32-bit numbers, then eight sizes, of which the peak is first.
        class Counters(ctypes.Structure):
            _fields_ = (("head", ctypes.c_uint32 * 2), ("sizes", ctypes.c_size_t * 8))

        counters, this_process = Counters(), ctypes.c_void_p(-1)
        ctypes.windll.psapi.GetProcessMemoryInfo(
            this_process, ctypes.byref(counters), ctypes.sizeof(counters)
        )
        return int(counters.sizes[0])
    else:  # noqa: RET505 (mypy skips the branch for the other platform)
        import resource

        # On Linux, getrusage starts from the parent's peak.
        if sys.platform == "linux" and (status := Path("/proc/self/status")).exists():
            for line in status.read_text().splitlines():
                if line.startswith("VmHWM:"):
                    return int(line.split()[1]) * 1024
        unit = 1 if sys.platform == "darwin" else 1024
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
