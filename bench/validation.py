"""Prints what generating and judging a case cost, beside OpenVINO's compiling and running it."""

import argparse
import time

import opref
from opref.cases.generator import batches
from opref.cases.planner import Draw
from opref.cases.selection import Selection
from opref.plugins import IsolatedPlugin, PluginSpec
from opref.validate.suites import CASE_TIMEOUT
from opref.validate.tester import Tester

SHARDS = 10

parser = argparse.ArgumentParser(prog="bench.validation", description=__doc__)
parser.add_argument("--seed", type=int, default=0, help="for the data, and the part of the suite")
seed = parser.parse_args().seed

opref.set_num_threads(1)
tester = Tester(IsolatedPlugin(PluginSpec("openvino:CPU"), CASE_TIMEOUT), opref.Profile())
# The plugin has a process of its own: this one's CPU time is opref's, and the rest is the plugin's.
started, worked = time.perf_counter(), time.process_time()
count = 0
for batch in batches(Selection(shard=(seed % SHARDS + 1, SHARDS)), Draw(seed)):
    count += len(tester.test_all(batch))
ours = time.process_time() - worked
theirs = time.perf_counter() - started - ours
print(f"{count} cases. Generating and judging: {count / ours:.0f} a second on one core.")
print(f"OpenVINO's compiling and running takes {theirs / ours:.1f}x as long.")
