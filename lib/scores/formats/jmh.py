"""JMH's -rf json. Source: JSONResultFormat.java in openjdk/jmh."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from .export import BENCHMARK, Export, check_benchmarks
from .json_values import first_of, is_list, is_object
from .records import Record

TOOL = "JMH"
_MODES = {"thrpt": "throughput", "avgt": "average time", "sample": "sampled time", "ss": "single-shot time"}


def fits(document: Any) -> bool:
    first = first_of(document)
    return is_object(first) and {"benchmark", "mode", "primaryMetric"} <= set(first)


def runs(document: Any, export: Export) -> Iterator[Record]:
    """Each measured iteration, with its fork. Each mode is a column, since no two can be compared."""
    namesakes, threads = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for result in document:
        namesakes[_without_package(result["benchmark"])].add(result["benchmark"])
        threads[result["benchmark"]].add(result.get("threads"))
        check_benchmarks(len(threads))
    one_fork = []
    for result in document:
        full, short = result["benchmark"], _without_package(result["benchmark"])
        name = _with_settings(short if len(namesakes[short]) == 1 else full, result, len(threads[full]) > 1)
        yield from _iterations(export.new_name(name, result["mode"]), result, export)
        one_fork += [name] if result.get("forks") in ("0", "1") else []
    export.caution(
        "One fork is one run, and there is only one for", one_fork, "Ask JMH for more, as in -f 10."
    )


def _without_package(benchmark: str) -> str:
    """The class and the method."""
    return ".".join(benchmark.split(".")[-2:])


def _with_settings(name: str, result: Any, threads_vary: bool) -> str:
    settings = [f"{key}={value}" for key, value in result.get("params", {}).items()]
    settings += [f"threads={result['threads']}"] if threads_vary else []
    return f"{name} ({', '.join(settings)})" if settings else name


def _iterations(name: str, result: Any, export: Export) -> Iterator[Record]:
    metric, column = result["primaryMetric"], _MODES[result["mode"]]
    scale = export.measure(column, metric["scoreUnit"], "higher" if column == "throughput" else "lower")
    forks = metric.get("rawData") or metric.get("rawDataHistogram") or [[metric["score"]]]
    for fork, iterations in enumerate(forks, 1):
        for iteration in iterations:
            score = _histogram_mean(iteration) if is_list(iteration) else float(iteration)
            yield {BENCHMARK: name, "fork": fork, column: None if score is None else score * scale}


def _histogram_mean(histogram: Any) -> float | None:
    """In sample mode an iteration is a list of [time, how often]."""
    total = samples = 0.0
    for time, count in histogram:
        total += float(time) * float(count)
        samples += float(count)
    return total / samples if samples else None
