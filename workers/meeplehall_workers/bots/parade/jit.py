"""How the Parade kernels are compiled."""

from meeplehall_workers.bots import compiling
from meeplehall_workers.bots.compiling import FunctionT


def kernel(function: FunctionT) -> FunctionT:
    """Floats may be summed in any order and divisions go unchecked, so that loops vectorise."""
    return compiling.kernel(function, fastmath=True, error_model="numpy", no_cfunc_wrapper=True)
