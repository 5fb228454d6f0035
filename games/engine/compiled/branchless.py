"""Choices that the processor cannot foresee, and so should make without a jump."""

from typing import Any

from numba.extending import intrinsic


def _choose(typing_context: Any, condition: Any, one: Any, other: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        choice = builder.select(*arguments)
        choice.set_metadata("unpredictable", builder.module.add_metadata([]))
        return choice

    return one(condition, one, one), generate


def _larger(typing_context: Any, one: Any, other: Any) -> Any:
    """Of two floats. Unlike `max` it spends nothing on NaN, and is one instruction."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *arguments), *arguments)

    return one(one, one), generate


# Compiled code calls these without their first argument.
choose: Any = intrinsic(_choose)
larger: Any = intrinsic(_larger)
