"""How kernels are compiled, and the few instructions that Numba has no word for.

An instruction is given the types of its arguments. It answers with a signature, and with a
function that emits LLVM code wherever a kernel uses the instruction.
"""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from meeplehall_workers.bots import compiling
from meeplehall_workers.bots.compiling import FunctionT

# No kernel allocates, so none needs Numba's runtime and its reference counts.
_LEAN = {"_nrt": False, "fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: FunctionT) -> FunctionT:
    """Compiled once for all integers, where Numba would do so for each width and each constant."""
    compiled: Any = compiling.kernel(function, **_LEAN)
    as_given = compiled.get_call_template
    compiled.get_call_template = lambda args, named: as_given([*map(_widened, args)], named)
    return cast(FunctionT, compiled)


def inlined(function: FunctionT) -> FunctionT:
    """A kernel that is compiled only as a part of its callers.

    Each kernel takes in and compiles anew all that it calls. So short ones on top of the
    evaluation would otherwise cost seconds, and tens of megabytes.
    """
    return compiling.kernel(function, inline="always", **_LEAN)


def _widened(given: Any) -> Any:
    return types.int64 if isinstance(given, types.Integer) else given


def instruction(define: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(define))


def _count_bits(typing: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), emit


def _lowest_bit(typing: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.true_bit)

    return types.int64(types.int64), emit


count_bits: Callable[[int], int] = instruction(_count_bits)
lowest_bit: Callable[[int], int] = instruction(_lowest_bit)
"""The place of the lowest bit that is set. There must be one."""


@instruction
def copy_start(typing: Any, target: Any, source: Any, size: Any) -> Any:
    """Copies the first bytes of one record over those of another."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, *args, itemsize=1)

    return types.void(target, source, types.intp), emit


@instruction
def store(typing: Any, array: Any, start: Any, numbers: Any) -> Any:
    """`array[start : start + len(numbers)] = numbers`, for a tuple of mixed types."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        first = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        for place, number in enumerate(cgutils.unpack_tuple(builder, args[2])):
            element = context.cast(builder, number, numbers[place], array.dtype)
            builder.store(element, cgutils.gep(builder, first, place))

    return types.void(array, types.intp, numbers), emit
