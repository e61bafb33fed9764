"""Trains one small network on Fashion-MNIST with each of several units, and plots its accuracy.

It needs Debian's python3-torch and dataset-fashion-mnist, and gnuplot-nox for --plot.
"""

import argparse
import gzip
import subprocess
from collections.abc import Iterator
from pathlib import Path

import mfmasim
import torch
from torch import nn

UNITS = [
    "mi300x.bf16",
    "h100.bf16,out=bf16",
    "ieee.bf16,block=4,out=ieee-e4m4",
    "ieee.bf16,block=4,out=ieee-e4m4,round=sr",
]
BATCH, TEST_IMAGES, POINTS = 512, 1000, 8

Data = tuple[torch.Tensor, torch.Tensor]


def load(folder: Path, part: str, count: int) -> Data:
    def read(name: str, header: int, size: int) -> torch.Tensor:
        with gzip.open(folder / f"{part}-{name}-ubyte.gz") as file:
            content = bytearray(file.read(header + count * size))
        return torch.frombuffer(content, dtype=torch.uint8, offset=header)

    return read("images-idx3", 16, 784).view(-1, 784) / 255, read("labels-idx1", 8, 1).long()


def train(data: Data, test: Data, steps: int) -> Iterator[tuple[int, float]]:
    """Ordinary PyTorch. Yields the test accuracy, in percent, after some of the steps."""
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(784, 16), nn.ReLU(), nn.Linear(16, 10))
    optimiser = torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)
    batches = list(zip(data[0].split(BATCH), data[1].split(BATCH)))
    for step in range(1, steps + 1):
        images, labels = batches[(step - 1) % len(batches)]
        optimiser.zero_grad()
        nn.functional.cross_entropy(model(images), labels).backward()
        optimiser.step()
        if step * POINTS % steps < POINTS:
            with torch.no_grad():
                right = model(test[0]).argmax(1) == test[1]
            yield step, 100 * right.float().mean().item()


def plot(curves: dict[str, list[tuple[int, float]]], path: Path) -> None:
    script = [
        "set terminal svg size 720,420 font 'sans,13' background 'white' noenhanced",
        "set xlabel 'training steps'; set ylabel 'test accuracy, %'; set grid; set xrange [0:]",
        "set key at graph 0.99, 0.58 Right samplen 3 spacing 1.2",
        "plot " + ", ".join(f"'-' with linespoints lw 2 title '{unit}'" for unit in curves),
    ]
    for curve in curves.values():
        script += [*(f"{step} {accuracy}" for step, accuracy in curve), "e"]
    path.write_text(subprocess.check_output("gnuplot", input="\n".join(script), text=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("units", nargs="*", default=UNITS, metavar="UNIT")
    parser.add_argument("--steps", type=int, default=40)
    parser.add_argument("--data", type=Path, default="/usr/share/datasets/fashion-mnist")
    parser.add_argument("--plot", type=Path, metavar="FILE.svg")
    options = parser.parse_args()
    if options.steps < 1 or not options.data.is_dir():
        parser.error("it needs at least one step, and the folder of dataset-fashion-mnist")
    data = load(options.data, "train", BATCH * options.steps)
    test = load(options.data, "t10k", TEST_IMAGES)
    curves = {}
    for unit in options.units:
        with mfmasim.emulate(unit) as run:
            curves[unit] = list(train(data, test, options.steps))
        print(f"{run}\n{unit}: {curves[unit][-1][1]:.1f}% right\n", flush=True)
    if options.plot:
        plot(curves, options.plot)


if __name__ == "__main__":
    main()
