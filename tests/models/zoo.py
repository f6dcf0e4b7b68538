"""Real models, fetched by name and exported to IR under build/models on first use."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import openvino as ov
import timm
import torch
import torchvision
import transformers

from support import ROOT

FOLDER = ROOT / "build" / "models"
TOKENS = 128


class OnTokens(torch.nn.Module):
    """A transformers model that takes positional tensors and returns one."""

    def __init__(self, model, **options):
        super().__init__()
        self.model = model
        self.options = options

    def forward(self, input_ids, attention_mask):
        return self.model(input_ids=input_ids, attention_mask=attention_mask, **self.options)[0]


def resnet18():
    return timm.create_model("resnet18.a1_in1k", pretrained=True)


def mobilenet_v2():
    """Seeded weights, with the batch-norm statistics of one batch so that no layer dies out."""
    torch.manual_seed(0)
    model = torchvision.models.mobilenet_v2(
        norm_layer=functools.partial(torch.nn.BatchNorm2d, momentum=1.0)
    )
    with torch.no_grad():
        model.train()(torch.randn(8, 3, 224, 224))
    return model


def minilm():
    return OnTokens(
        transformers.AutoModel.from_pretrained("sentence-transformers/all-MiniLM-L6-v2")
    )


def distilgpt2():
    model = transformers.AutoModelForCausalLM.from_pretrained("distilbert/distilgpt2")
    return OnTokens(model, use_cache=False)


@dataclass(frozen=True)
class Entry:
    name: str
    create: Callable[[], torch.nn.Module]
    takes_tokens: bool = False

    def module(self):
        return self.create().eval().requires_grad_(False)

    def inputs(self, size=None, seed=0):
        random = np.random.default_rng(seed)
        if self.takes_tokens:
            shape = 1, size or TOKENS
            return [random.integers(1000, 30000, shape), np.ones(shape, np.int64)]
        return [random.standard_normal((1, 3, size or 224, size or 224), np.float32)]

    def path(self, *, dynamic=False, compressed=False):
        """The IR file. A dynamic one takes any number of tokens, or any image size."""
        path = FOLDER / f"{self.name}{'_dynamic' * dynamic}{'_f16' * compressed}.xml"
        if not path.exists():
            inputs = self.inputs()
            free = dict.fromkeys([1] if self.takes_tokens else [2, 3], torch.export.Dim.AUTO)
            program = torch.export.export(
                self.module(),
                tuple(map(torch.from_numpy, inputs)),
                dynamic_shapes=[free] * len(inputs) if dynamic else None,
            )
            model = ov.convert_model(program)
            if not dynamic:
                model.reshape({i: list(array.shape) for i, array in enumerate(inputs)})
            ov.save_model(model, path, compress_to_fp16=compressed)
        return path


def in_float64(arrays):
    return [torch.from_numpy(x.astype(np.float64) if x.dtype.kind == "f" else x) for x in arrays]


MODELS = {
    entry.name: entry
    for entry in [
        Entry("ResNet-18", resnet18),
        Entry("MobileNetV2", mobilenet_v2),
        Entry("MiniLM", minilm, takes_tokens=True),
        Entry("DistilGPT-2", distilgpt2, takes_tokens=True),
    ]
}
