"""Writes the matrices of docs/compare.md into the current folder."""

import numpy as np


def save_gradients() -> None:
    """f16 gradients so small that many are subnormal, and the weights that they meet."""
    random = np.random.default_rng(1)
    np.save("grad.npy", random.normal(0, 1e-4, (64, 8)).astype(np.float16))
    np.save("weights.npy", random.normal(0, 1, (8, 64)).astype(np.float16))


def save_fp8_layer() -> None:
    """Activations x with a scale for each 1x128 block, and weights w with one for each 128x128."""
    random = np.random.default_rng(0)
    for name, rows, tall in ("x", 128, 1), ("w", 256, 128):
        blocks = random.standard_normal((rows // tall, tall, 32, 128))
        scales = abs(blocks).max((1, 3), keepdims=True) / 448
        np.save(name, (blocks / scales).reshape(rows, 4096))
        np.save(name + "_scale", scales[:, 0, :, 0])


if __name__ == "__main__":
    save_gradients()
    save_fp8_layer()
