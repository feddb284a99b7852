"""Running a plan. A result's `data` is JSON text already, unless the stock executor made it."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass
from inspect import isawaitable
from time import perf_counter
from typing import Any, NamedTuple

from graphql import (
    GraphQLError,
    GraphQLSchema,
    OperationDefinitionNode,
    OperationType,
    execute,
    located_error,
)
from msgspec import Raw
from strawberry.types.execution import ExecutionResult, PreExecutionError

from meeplehall.api.compiled.plans import Plan
from meeplehall.api.compiled.selections import Gap
from meeplehall.api.context import Commons, Context
from meeplehall.api.encoding import encoded
from meeplehall.api.errors import coded
from meeplehall.api.metrics import STOCK_RUNS, latency_of
from meeplehall.api.tables.watching import GameUpdate

Rendering = ExecutionResult | asyncio.Task[ExecutionResult | None] | None
"""None if the stock executor must make it."""


class _Info(NamedTuple):
    """As much of Strawberry's as resolvers use."""

    context: Context | Commons
    operation: OperationDefinitionNode


@dataclass(slots=True)
class Run:
    schema: GraphQLSchema
    plan: Plan
    arguments: dict[str, Any]
    variables: dict[str, Any]
    context: Context

    def results(self) -> AsyncGenerator[ExecutionResult]:
        is_live = self.plan.operation.operation is OperationType.SUBSCRIPTION
        return self._updates() if is_live else self._answer()

    def _resolve(self) -> Any:
        info = _Info(self.context, self.plan.operation)
        return self.plan.resolver(None, info, **self.arguments)

    async def _answer(self) -> AsyncGenerator[ExecutionResult]:
        began = perf_counter()
        try:
            value = await self._resolve()
        except Exception as error:
            result = await self._by_stock(error)
        else:
            result = await self._finish(self._render(value), value)
        latency_of(self.plan.operation.operation.value).observe(perf_counter() - began)
        yield result

    async def _updates(self) -> AsyncGenerator[ExecutionResult]:
        plan = self.plan
        try:
            values = await self._resolve()
        except Exception as error:
            yield PreExecutionError(None, [coded(located_error(error, plan.nodes, [plan.key]))])
            return
        try:
            async with aclosing(values):
                async for value in values:
                    kept = value.update.renderings if type(value) is GameUpdate else {}
                    if plan not in kept:
                        kept[plan] = self._render(value)
                    is_ready = type(rendering := kept[plan]) is ExecutionResult
                    yield rendering if is_ready else await self._finish(rendering, value)
        except Exception as error:
            yield ExecutionResult(None, [coded(GraphQLError(str(error), original_error=error))])

    def _render(self, value: object) -> Rendering:
        """From the value and what anyone may read, but with no way to learn who is asking.

        So all who are handed one value can share one rendering.
        """
        gaps: list[Gap] = []
        try:
            data = {self.plan.key: self.plan.render(value, gaps)}
            if not gaps:
                return _result_of(data)
        except Exception:
            return None
        info = _Info(self.context.commons, self.plan.operation)
        return asyncio.create_task(_filled(data, gaps, info))

    async def _finish(self, rendering: Rendering, value: object) -> ExecutionResult:
        if isinstance(rendering, asyncio.Task):
            rendering = await asyncio.shield(rendering)
        return rendering or await self._by_stock(value)

    async def _by_stock(self, outcome: object) -> ExecutionResult:
        """From what the top-level resolver returned or raised. Those below it change nothing."""

        def once(resolve: Callable[..., Any], source: Any, info: Any, **args: Any) -> Any:
            return resolve(source, info, **args) if info.path.prev else outcome

        STOCK_RUNS.inc()
        name = self.plan.operation.name
        result: Any = execute(
            self.schema,
            self.plan.document,
            context_value=self.context,
            variable_values=self.variables,
            operation_name=name.value if name else None,
            middleware=[once],
        )
        result = await result if isawaitable(result) else result
        return ExecutionResult(result.data, list(map(coded, result.errors or ())) or None)


async def _filled(data: object, gaps: list[Gap], info: _Info) -> ExecutionResult | None:
    try:
        while gaps:
            open_gaps, gaps = gaps, []
            values = await asyncio.gather(*(gap.resolve(info) for gap in open_gaps))
            for gap, value in zip(open_gaps, values, strict=True):
                gap.value = gap.render(value, gaps)
        return _result_of(data)
    except Exception:
        return None


def _result_of(data: object) -> ExecutionResult:
    text: Any = Raw(encoded(data))
    return ExecutionResult(text, None)
