"""Train a network of fathom_asp/pictures/ on made-up samples, and store its weights there.

    python -m training.train cells
    python -m training.train tallies FOLDER...    a folder of font files for each family

Needs PyTorch as well as the extra `pictures`.
"""

import random
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from fathom_asp.pictures import networks
from fathom_asp.pictures.ink import Pixels
from training import samples

SAMPLES = {"cells": 130_000, "tallies": 140_000}
EPOCHS = 5
BATCH = 128
HELD_BACK = 4000


def untrained(channels: int, height: int, width: int, classes: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for before, after in ((channels, 16), (16, 32), (32, 48)):
        convolution = nn.Conv2d(before, after, 3, padding=1)
        layers += [convolution, nn.BatchNorm2d(after), nn.MaxPool2d(2), nn.ReLU()]
    dense = nn.Linear(48 * (height // 8) * (width // 8), 96)
    return nn.Sequential(*layers, nn.Flatten(), dense, nn.ReLU(), nn.Linear(96, classes))


def trained(sample: Callable[[], tuple[Pixels, int]], count: int) -> nn.Sequential:
    patches, classes = zip(*(sample() for _ in range(count + HELD_BACK)), strict=True)
    inputs, labels = torch.from_numpy(np.stack(patches)).permute(0, 3, 1, 2), torch.tensor(classes)
    _, channels, height, width = inputs.shape
    model = untrained(channels, height, width, max(classes) + 1)
    model.to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    steps = EPOCHS * -(-count // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.006, steps, pct_start=0.15)
    for epoch in range(1, EPOCHS + 1):
        model.train()
        for batch in torch.randperm(count).split(BATCH):
            optimizer.zero_grad()
            nn.functional.cross_entropy(model(inputs[batch]), labels[batch]).backward()
            optimizer.step()
            schedule.step()
        model.eval()
        with torch.no_grad():
            right = model(inputs[count:]).argmax(1) == labels[count:]
        print(f"epoch {epoch}: {right.float().mean():.2%} of held-back samples right", flush=True)
    return model


def weights(model: nn.Sequential) -> list[Pixels]:
    """The layers as `networks` applies them: channels last, with the normalising folded in."""
    arrays = []
    for at in (0, 4, 8):
        fused = nn.utils.fuse_conv_bn_eval(model[at], model[at + 1])
        arrays += [fused.weight.permute(2, 3, 1, 0).flatten(0, 2), fused.bias]
    dense, last = model[-3], model[-1]
    arrays += [dense.weight.unflatten(1, (48, -1)).permute(2, 1, 0).flatten(0, 1), dense.bias]
    return [array.detach().half().numpy() for array in (*arrays, last.weight.T, last.bias)]


def main(name: str, *folders: str) -> None:
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(1)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    fonts = [sorted(Path(folder).rglob("*.[ot]tf")) for folder in folders]
    model = trained(
        samples.cell if name == "cells" else partial(samples.tally, fonts), SAMPLES[name]
    )
    np.savez_compressed(Path(networks.__file__).with_name(f"{name}.npz"), *weights(model))


if __name__ == "__main__":
    main(*sys.argv[1:])
