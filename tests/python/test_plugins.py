"""The ways to reach a plugin: commands, saved outputs, entry points, Dask and pytest."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import openvino
import psutil
import pytest
from distributed import LocalCluster

from support import ROOT, small_network

RUNNER = [sys.executable, str(ROOT / "examples/run_suite.py")]
EXP = "--ops exp --case */f32/row/normal */f32/row/nan */f32/row.dynamic/normal"
RELU = "--ops relu --types f32"


def report(folder="out"):
    return json.loads(Path(folder, "report.json").read_text())


def outcomes(folder="out"):
    return {x["name"]: x["outcome"] for x in report(folder)["results"]}


def reproduce(folder):
    [script] = Path(folder).glob("findings/001*/reproduce.py")
    environment = os.environ | {"PYTHONPATH": str(ROOT / "tests")}
    return subprocess.run(
        [sys.executable, script], capture_output=True, text=True, check=False, env=environment
    )


EXP_OUTCOMES = {
    "Exp-1/f32/row/normal": "pass",
    "Exp-1/f32/row/nan": "fail",
    "Exp-1/f32/row.dynamic/normal": "pass",
}


def test_a_command_is_a_plugin(run):
    plugin = shlex.quote(f"command:{shlex.join(RUNNER)}")
    assert run(f"validate --plugin {plugin} {EXP} --report out --no-shrink")[0] == 1
    assert outcomes() == EXP_OUTCOMES
    assert "The fault is there" in reproduce("out").stderr


@pytest.mark.parametrize(
    ("script", "outcome", "message"),
    [
        ("kill -SEGV $$", "crash", "signal 11"),
        ("echo no licence; exit 3", "crash", "exited with status 3: no licence"),
        ("sleep 600", "timeout", "no answer"),
        ("true", "fail", "actual0.bin is missing"),
        ('printf x > "$0/case/actual0.bin"', "fail", "actual0.bin: "),
        ('cp "$0/case/expected0.bin" "$0/case/actual0.bin"', "crash", "No such file"),
        (': > "$0/case/status.txt"', "crash", "starts with none of"),
        ('echo unsupported: no Exp > "$0/case/status.txt"', "unsupported", "no Exp"),
    ],
)
def test_what_can_become_of_a_command(run, monkeypatch, script, outcome, message):
    Path("tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(Path("tmp").resolve()))
    plugin = shlex.quote(f"command:sh -c {shlex.quote(script)}")
    options = "--report out --no-shrink --timeout 2 --jobs 1"
    run(f"validate --plugin {plugin} --case Exp-1/f32/row/normal {options}")
    [result] = report()["results"]
    assert result["outcome"] == outcome
    assert message in result["explanation"]
    assert not list(Path("tmp").rglob("model.xml"))


def test_a_board_runs_a_suite_offline(run):
    assert run(f"generate {EXP} -o suite")[0] == 0
    assert run("check suite --report out")[0] == 3, "no outputs prove nothing"
    subprocess.run([*RUNNER, "suite"], check=True)
    assert run("check suite --report out")[0] == 1
    assert outcomes() == EXP_OUTCOMES
    Path("suite/Exp-1/f32/row/nan/status.txt").write_text("unsupported")
    assert run("check suite --report out")[0] == 1, "a status excuses no saved output"
    for file in Path("suite/Exp-1/f32/row/nan").glob("[as][ct]*"):
        file.unlink()
    assert "were saved for 1 of the cases" in run("check suite --report out")[1]
    Path("suite/Exp-1/f32/row/nan/status.txt").write_text("Timeout: watchdog\r\n", "utf-8-sig")
    Path("suite/Exp-1/f32/row.dynamic/normal/run2_actual0.shape").write_text("2, 67")
    run("check suite --report out")
    assert list(outcomes().values()) == ["pass", "timeout", "fail"]
    assert run(f"generate {EXP} -o suite")[0] == 2, "the board's outputs are not replaced"


def test_openvino_by_library_with_properties_and_its_reproducer(run):
    library = Path(openvino.__file__).parent / "libs/libopenvino_intel_cpu_plugin.so"
    other = library.with_name("libtbb.so.12")
    assert run(f"validate --plugin openvino:CPU --library {other} {EXP}")[0] == 2, "it is used"
    options = f"--library {library} --property INFERENCE_NUM_THREADS=1 --report out"
    assert run(f"validate --plugin openvino:CPU {options} {EXP}")[0] == 1
    assert outcomes() == EXP_OUTCOMES
    [script] = Path("out").glob("findings/*/reproduce.py")
    assert "import opref" not in script.read_text()
    assert "from opref" not in script.read_text()
    assert "actual   f32[1] [inf]" in reproduce("out").stdout
    assert run(f"validate --plugin opref {script.parent} --report again")[0] == 0
    assert run(f"check {script.parent} --report again")[0] == 1


def test_an_entry_point_names_a_plugin(run, monkeypatch):
    Path("site/mine-1.dist-info").mkdir(parents=True)
    Path("site/mine-1.dist-info/METADATA").write_text("Name: mine\nVersion: 1\n")
    Path("site/mine-1.dist-info/entry_points.txt").write_text(
        "[opref.plugins]\nmine = faulty:NoNaN\n"
    )
    monkeypatch.syspath_prepend(Path("site").resolve())
    assert run(f"validate --plugin mine {RELU} --report out --jobs 1")[0] == 0
    assert "differs" in report()["tally"]


def test_an_adapter_in_the_current_folder_and_its_reproducer(run):
    Path("mine.py").write_text("from faulty import WrongTail\nplugin = WrongTail()\n")
    assert run("validate --plugin mine:plugin --case Abs-1/f32/row/normal --report out")[0] == 1
    assert reproduce("out").returncode == 1
    Path("mine.py").write_text("from faulty import Faulty\n\nplugin = Faulty()\n")
    assert reproduce("out").returncode == 0
    Path("mine.py").unlink()
    assert reproduce("out").returncode == 2


def test_a_saved_finding_of_several_runs_is_judged_the_same(run):
    run("validate --plugin faulty:StaleShape --case Exp-1/f32/row.dynamic/normal --report out")
    run("check out/findings/001-Exp --report again")
    assert report("again")["results"][0]["explanation"].startswith("run 2 of 2: output")


def test_a_dask_cluster_gives_the_same_results(run):
    small_network().save("small.xml")
    crashing = f"validate --plugin faulty:OnNaN --property fault=segfault {RELU}"
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        scheduler = f"--scheduler {cluster.scheduler_address}"
        assert run(f"{crashing} {scheduler} --report there")[0] == 1
        assert (
            run(f"validate --plugin faulty:BadFusion small.xml {scheduler} --report model")[0] == 1
        )
    assert run(f"{crashing} --report here")[0] == 1
    assert outcomes("there") == outcomes("here")
    assert report("there")["findings"] == report("here")["findings"]
    assert report("model")["findings"][0]["examples"][0]["ops"] == ["Convolution-1", "ReLU-1"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_keeps_its_results(tmp_path, stop):
    """The plugin hangs on the second op, so the first one's results are all that there can be."""
    command = [sys.executable, "-m", "opref", "validate", "--report", tmp_path, "--jobs", "1"]
    plugin = ["--plugin", "faulty:OnNaN", "--property", "fault=hang", "--timeout", "500"]
    cases = ["--case", "Clamp-1/f32/row/normal", "ReLU-1/f32/row/nan"]
    process = subprocess.Popen(
        [*command, *plugin, *cases], cwd=ROOT / "tests", start_new_session=True
    )
    journal = tmp_path / "results.jsonl"
    while not journal.exists() or "Clamp-1" not in journal.read_text():
        assert process.poll() is None
        time.sleep(0.05)
    family = psutil.Process(process.pid).children(recursive=True)
    (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
    if stop == signal.SIGKILL:
        process.wait()
        assert json.loads(journal.read_text().splitlines()[1])["outcome"] == "pass"
    else:
        assert process.wait() == 130
        assert outcomes(tmp_path) == {"Clamp-1/f32/row/normal": "pass"}
        assert (report(tmp_path)["complete"], report(tmp_path)["passed"]) == (False, False)
    _, alive = psutil.wait_procs(family, timeout=10)
    assert [x for x in alive if x.status() != psutil.STATUS_ZOMBIE] == []


def test_pytest_gets_a_test_for_each_case(pytester, monkeypatch):
    pytester.makepyfile("""
        import pytest
        from faulty import NoNaN, Refusing
        from opref.plugins import PluginSpec

        pytestmark = pytest.mark.opref(names=["ReLU-1/f32/row/n*"])

        def test_lenient(opref_case, opref_check):
            opref_check(opref_case, NoNaN())

        def test_strict(opref_case, opref_check):
            opref_check(opref_case, NoNaN(), strict=True)

        def test_refusing(opref_case, opref_check):
            opref_check(opref_case, Refusing())

        def test_isolated(opref_case, opref_check):
            opref_check(opref_case, PluginSpec("faulty:OnNaN", properties={"fault": "segfault"}))
    """)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=4, failed=2, skipped=2)
    result.stdout.fnmatch_lines(["FAILED*test_strict?ReLU-1/f32/row/nan?*"])
