"""Queries that nearly every request makes, turned into SQL once.

For a handful of rows, Django takes several times longer to write the SQL than to run it.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models import QuerySet

T = TypeVar("T")
# Stand-ins for the keys while the SQL is written, counting down from here.
FIRST_MARK = -987_654_321


class Prepared(Generic[T]):
    """Decorates a function from keys to a queryset. Calling it reads the rows afresh, as a list.

    Keys are integers or strings, never None, and the function only passes them to `filter`.
    It may use `select_related` and `values_list`, but no annotations or `prefetch_related`.
    """

    def __init__(self, rows: Callable[..., QuerySet[Any, T]]) -> None:
        self._rows = rows

    def __call__(self, *keys: int | str) -> list[T]:
        return self._plan.run(keys)

    def first(self, *keys: int | str) -> T | None:
        return next(iter(self(*keys)), None)

    @cached_property
    def _plan(self) -> "_Plan":
        marks = [FIRST_MARK - n for n in range(self._rows.__code__.co_argcount)]
        return _Plan(self._rows(*marks), marks)


class _Plan:
    """The steps of Django's `ModelIterable`: those needed once, and those for each reading."""

    def __init__(self, queryset: Any, marks: list[int]) -> None:
        compiler = self.compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, params = compiler.as_sql()
        # A text column has made its mark into text.
        places = {str(mark): place for place, mark in enumerate(marks)}
        self.params = [(places.get(str(param)), param) for param in params]
        is_exact = {place for place, _ in self.params} >= set(places.values())
        if not is_exact or queryset.query.annotations or queryset._prefetch_related_lookups:
            raise TypeError(f"This query cannot be prepared: {self.sql}")
        columns = [column for column, *_ in compiler.select]
        self.converters = compiler.get_converters(columns)
        self.build: Callable[[Sequence[Any]], Any] = tuple
        if queryset._iterable_class is models.query.ModelIterable:
            own = compiler.klass_info["select_fields"]
            self.model, self.own = queryset.model, slice(own[0], own[-1] + 1)
            self.names = [column.target.attname for column in columns[self.own]]
            self.related = cast(Any, models.query).get_related_populators(
                compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
            )
            self.build = self._instance

    def run(self, keys: Sequence[int | str]) -> list[Any]:
        params = [fixed if place is None else keys[place] for place, fixed in self.params]
        with getattr(connection, "planned_cursor", connection.cursor)() as cursor:
            cursor.execute(self.sql, params)
            rows = cursor.fetchall()
        return list(map(self.build, self.compiler.apply_converters(rows, self.converters)))

    def _instance(self, row: Sequence[Any]) -> Any:
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[self.own])
        for populator in self.related:
            populator.populate(row, instance)
        return instance
