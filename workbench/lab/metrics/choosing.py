"""Turning an experiment's `measures` argument into metrics."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from workbench.engine.model.setup import Setup
from workbench.errors import WorkbenchError
from workbench.lab.metrics.measures import may_be_negative, read_measure
from workbench.lab.metrics.metric import Metric, pooled_metric
from workbench.lab.metrics.standard import named_metrics
from workbench.names import Names, nearest, unknown
from workbench.text import quote

Measures = str | Iterable[str] | Mapping[str, str] | None

_OWN_SECTION = "your measures"


def rereadable(measures: Measures) -> Measures:
    """The same measures, for an experiment that reads them once for each variant."""
    return list(measures) if isinstance(measures, Iterator) else measures


def chosen_metrics(setup: Setup, measures: Measures) -> list[Metric]:
    """Metrics by name, or as a designer writes them. A mapping gives them labels."""
    if not isinstance(measures, Iterable):
        raise WorkbenchError(
            f"measures must be a list of names or conditions, not {quote(measures)}."
        )
    texts = [measures] if isinstance(measures, str) else measures
    labelled = texts.items() if isinstance(texts, Mapping) else ((None, text) for text in texts)
    known = Names("figure", named_metrics(setup))
    metrics: dict[str, Metric] = {}
    for label, text in labelled:
        metric = known[text] if text in known else _written_metric(setup, known, text)
        name = metric.name if label is None else str(label)
        section = metric.section if name == metric.name else _OWN_SECTION
        metrics[name] = replace(metric, name=name, section=section, standard_name=metric.name)
    return list(metrics.values())


def _written_metric(setup: Setup, known: Names[Metric], text: str) -> Metric:
    try:
        cases = read_measure(setup, text)
    except WorkbenchError as error:
        close = nearest(str(text), known.names, cutoff=0.75)
        raise (WorkbenchError(unknown("figure", str(text), close)) if close else error) from None
    name = " ".join(text.split())
    return pooled_metric(name, _OWN_SECTION, cases, may_be_negative(setup, cases[0].term))
