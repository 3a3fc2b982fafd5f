"""What a test may find that the machine lacks."""

import ctypes

SKIPPED = 77  # The exit status of a test that needs what this machine lacks.


def has_gpu():
    try:
        return ctypes.CDLL("libcuda.so.1").cuInit(0) == 0
    except OSError:
        return False
