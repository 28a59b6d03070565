"""A plan's results as Markdown and LaTeX tables, and its sweeps as a plot."""

import re
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from ..atomic import write_text
from ..report.plots import Curve, sweep_plot
from ..versions import write_json
from .plans import Plan, point_name

Runs = Sequence[dict[str, Any]]
Table = list[list[str]]
_COLUMNS = {
    "top_f": "Top F1",
    "top_acc": "Top Acc",
    "second_f": "Second F1",
    "second_acc": "Second Acc",
    "connective_f": "Conn. F1",
    "connective_acc": "Conn. Acc",
    "top_sec": "Top-Sec",
    "top_sec_conn": "Top-Sec-Conn",
}
_PLOTTED = ("top_acc", "top_f", "second_acc", "second_f")
_LATEX = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "[": "{[}",
    "±": r"$\pm$",
    "λ": r"$\lambda$",
    "τ": r"$\tau$",
}


def write_results(plan: Plan, results: dict[str, Any], stem: Path) -> str:
    """Write `stem` with each extension, and return the Markdown of the main table."""
    counts = " or ".join(map(str, sorted({len(runs) for runs in results.values()})))
    caption = f"{plan.title}. Percent on {plan.split}; mean ± standard deviation. Runs: {counts}."
    tables = {caption: _score_table(plan, results)}
    if plan.variants:
        tables["F1 per sense."] = _sense_table(plan, results)
    pages = [_markdown(*table) for table in tables.items()]
    write_json(Path(f"{stem}.json"), {"split": plan.split, "runs": results})
    write_text(Path(f"{stem}.md"), "\n".join(pages))
    write_text(Path(f"{stem}.tex"), "\n".join(_latex(*table) for table in tables.items()))
    if plan.sweeps:
        panels = {
            name: [
                Curve(_COLUMNS[key], sweep.values, [_percentages(runs, key) for runs in points])
                for key in _PLOTTED
                if all(_percentages(runs, key) for runs in points)
            ]
            for name, sweep in plan.sweeps.items()
            for points in [[results[point_name(name, value)] for value in sweep.values]]
        }
        write_text(Path(f"{stem}.svg"), sweep_plot(panels, plan.split))
    return pages[0]


def _percentages(runs: Runs, key: str) -> list[float]:
    return [100 * run[f"golf_{key}"] for run in runs if f"golf_{key}" in run]


def _summary(values: Sequence[float]) -> str:
    if len(values) > 1:
        return f"{fmean(values):.1f} ± {stdev(values):.1f}"
    return f"{values[0]:.1f}" if values else "-"


def _published(figures: dict[str, float], key: str) -> str:
    return f"{figures[key]:.2f}" if key in figures else "-"


def _score_table(plan: Plan, results: dict[str, Runs]) -> Table:
    keys = [key for key in _COLUMNS if any(_percentages(runs, key) for runs in results.values())]
    return [
        ["Model", *(_COLUMNS[key] for key in keys)],
        *([name, *(_summary(_percentages(r, key)) for key in keys)] for name, r in results.items()),
        *([name, *(_published(f, key) for key in keys)] for name, f in plan.reference.items()),
    ]


def _sense_table(plan: Plan, results: dict[str, Runs]) -> Table:
    ours = {
        name: [
            run.get("golf_top_per_type", {}) | run.get("golf_second_per_type", {})
            for run in results[name]
        ]
        for name in plan.variants
    }
    senses = sorted({sense for runs in ours.values() for run in runs for sense in run})
    published = {name: row for name, row in plan.reference.items() if row.keys() & senses}
    return [["Sense", *ours, *published]] + [
        [
            sense,
            *(
                _summary([100 * r[sense]["f"] for r in runs if sense in r])
                for runs in ours.values()
            ),
            *(_published(figures, sense) for figures in published.values()),
        ]
        for sense in senses
    ]


def _markdown(caption: str, table: Table) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"([\\|<*`\[])", r"\\\1", text)

    header, *rows = (f"| {' | '.join(map(escaped, row))} |" for row in table)
    rule = "|---|" + "--:|" * (len(table[0]) - 1)
    return "\n".join([escaped(caption), "", header, rule, *rows, ""])


def _latex(caption: str, table: Table) -> str:
    """For the booktabs package."""
    escapes = str.maketrans(_LATEX)
    header, *rows = (" & ".join(cell.translate(escapes) for cell in row) + r" \\" for row in table)
    return "\n".join(
        [
            r"\begin{table*}\centering\small",
            rf"\begin{{tabular}}{{l{'r' * (len(table[0]) - 1)}}}",
            *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
            r"\end{tabular}",
            rf"\caption{{{caption.translate(escapes)}}}",
            "\\end{table*}\n",
        ]
    )
