"""Prints how many times faster opref is than each peer, worst first."""

import argparse
from statistics import geometric_mean

import torch

import opref
from bench.models import measure_models
from bench.ops import measure_ops
from bench.timing import Row
from opref._core import active_isa
from opref.cli.common import print_columns

PEERS = {"pytorch": "PYTORCH", "reference": "OV REFERENCE", "cpu": "OV CPU F32"}


def ratio(rows: list[Row], peer: str) -> float | None:
    """The peer's time over ours, as a geometric mean; None if it cannot run a row."""
    times = [getattr(row, peer) for row in rows]
    if None in times:
        return None
    return geometric_mean(time / row.ours for time, row in zip(times, rows, strict=True))


def print_table(title: str, results: dict[str, list[Row]]) -> None:
    def cell(value: float | None) -> str:
        return "-" if value is None else f"{value:.2f}x"

    table = [[title, "OPREF MS", "BY SIZE", *PEERS.values()]]
    for name, rows in sorted(results.items(), key=lambda item: ratio(item[1], "pytorch") or 0):
        times = " ".join(f"{1e3 * row.ours:.3g}" for row in rows)
        by_size = " ".join(cell(ratio([row], "pytorch")) for row in rows)
        table.append([name, times, by_size, *(cell(ratio(rows, peer)) for peer in PEERS)])
    known = [[x for rows in results.values() if (x := ratio(rows, peer))] for peer in PEERS]
    table.append(
        ["geometric mean", "", "", *(cell(geometric_mean(x) if x else None) for x in known)]
    )
    print()
    print_columns(table)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("words", nargs="*", help="time only the ops and models named like these")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0, help="for the data and the batch sizes")
    options = parser.parse_args()
    opref.set_num_threads(options.threads)
    torch.set_num_threads(options.threads)
    torch.set_grad_enabled(False)
    print(f"Threads: {options.threads}. Instruction set: {active_isa()}. Above 1, opref is faster.")
    for title, measure in {"OP": measure_ops, "MODEL": measure_models}.items():
        if results := dict(measure(options.words, options.seed)):
            print_table(title, results)


main()
