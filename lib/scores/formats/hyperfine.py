"""hyperfine --export-json. Source: src/benchmark/benchmark_result.rs in sharkdp/hyperfine."""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import Any

from .export import BENCHMARK, Export
from .json_values import first_under
from .records import Record

TOOL = "hyperfine"


def fits(document: Any) -> bool:
    return {"command", "mean", "user", "system"} <= set(first_under(document, "results"))


def runs(document: Any, export: Export) -> Iterator[Record]:
    export.measure("time", "s", "lower")
    export.measure("memory", "bytes", "lower")
    has_runs = all(result.get("times") for result in document["results"])
    failed = []
    for result in document["results"]:
        name = export.new_name(_name(result))
        if any(code != "0" for code in result.get("exit_codes") or ()):
            failed.append(name)
        if has_runs:
            yield from _timed_runs(name, result)
        else:
            yield {BENCHMARK: name, "time": result["mean"], "sd": result.get("stddev")}
    export.caution("Runs that ended in an error are counted for", failed)


def _name(result: Any) -> str:
    """With any parameters that the command does not show, as hyperfine's own tables have it."""
    command: str = result["command"]
    unseen = [
        f"{key} = {value}" for key, value in result.get("parameters", {}).items() if value not in command
    ]
    return f"{command} ({', '.join(unseen)})" if unseen else command


def _timed_runs(name: str, result: Any) -> Iterator[Record]:
    memory = chain(result.get("memory_usage_byte") or (), repeat(None))
    for time, size in zip(result["times"], memory, strict=False):
        yield {BENCHMARK: name, "time": time} | ({"memory": size} if size else {})
