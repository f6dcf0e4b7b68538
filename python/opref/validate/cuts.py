"""Parts of a case's graph, fed with the values that the reference computes for them."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from opref.cases.case import Arrays, Case, Step, open_axes

MOST_STEPS_TRIED_SINGLY = 12


class Cutter:
    """Cuts one case. A step that reads only constants stays with the steps that need it."""

    def __init__(self, case: Case) -> None:
        self.case = case
        fixed = set(case.constants)
        for step in case.steps:
            if fixed.issuperset(step.inputs):
                fixed.update(step.outputs)
        # Where all is constant, that is what is being tested.
        self.fixed = set(case.constants) if fixed.issuperset(case.outputs) else fixed
        self.steps = [x for x in case.steps if not self.fixed.issuperset(x.outputs)]
        """The steps that can be cut apart."""
        self._values: list[Arrays] = []

    def cut(self, kept: Collection[Step]) -> Case:
        """Those steps. Only what leaves them becomes an output, as more could stop a fusion."""
        case, inside = self.case, set(kept)
        read_outside = {x for step in self.steps if step not in inside for x in step.inputs}
        read_outside.update(case.outputs)
        outputs = [x for step in kept for x in step.outputs if x in read_outside]
        steps, needed = [], set(outputs)
        for step in reversed(case.steps):
            if needed & set(step.outputs) and (
                step in inside or self.fixed.issuperset(step.outputs)
            ):
                steps.append(step)
                needed = needed.difference(step.outputs).union(step.inputs)
        return self._assembled(steps[::-1], outputs, needed)

    def smaller(self) -> Iterator[Case]:
        """The graph without its last or first half, quarter and so on; then without one step."""
        steps = self.steps
        count = len(steps) // 2
        while count > 0:
            yield self.cut(steps[:-count])
            yield self.cut(steps[count:])
            count //= 2
        if 1 < len(steps) <= MOST_STEPS_TRIED_SINGLY:
            yield from (self.cut([step]) for step in steps)
            yield from (self.cut([x for x in steps if x is not step]) for step in steps[1:-1])
            yield from map(self._bypassing, (x for x in steps[1:-1] if len(x.outputs) == 1))
        if len(self.case.steps) > len(steps):
            yield self._folded()
        if len(self.case.outputs) > 1 and len(steps) > 1:
            for output in self.case.outputs[:MOST_STEPS_TRIED_SINGLY]:
                yield Cutter(replace(self.case, outputs=(output,))).cut(steps)

    def _bypassing(self, skipped: Step) -> Case:
        def source(number: int) -> int:
            return skipped.inputs[0] if number in skipped.outputs else number

        case = self.case
        steps = [
            replace(x, inputs=tuple(map(source, x.inputs))) for x in case.steps if x != skipped
        ]
        cutter = Cutter(replace(case, steps=tuple(steps), outputs=tuple(map(source, case.outputs))))
        return cutter.cut(cutter.steps)

    def _folded(self) -> Case:
        made = {x for step in self.steps for x in step.outputs}
        needed = {x for step in self.steps for x in step.inputs}.union(self.case.outputs) - made
        return self._assembled(self.steps, list(self.case.outputs), needed)

    def _assembled(self, steps: list[Step], outputs: list[int], operands: set[int]) -> Case:
        case = self.case
        self._values = self._values or [case.evaluate(run) for run in range(len(case.runs))]
        is_constant = {x: x in self.fixed or not case.runs[0] for x in sorted(operands)}
        inputs = [x for x in is_constant if not is_constant[x]]
        dynamic = {}
        if case.dynamic_axes:
            graph, values = case.build()
            dynamic = {
                x: open_axes(graph.operand(values[x]).shape, self._values[0][x]) for x in inputs
            }
        return replace(
            case,
            steps=tuple(steps),
            outputs=tuple(outputs),
            constants={x: self._values[0][x] for x in is_constant if is_constant[x]},
            runs=tuple({x: values[x] for x in inputs} for values in self._values),
            dynamic_axes={x: axes for x, axes in dynamic.items() if axes},
            # A result such as ReLU's is no longer irregular.
            is_random=case.is_random and case.runs[0].keys() >= set(inputs),
        )
