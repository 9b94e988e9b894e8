"""Fits a network to examples: squared error, backpropagation and Adam."""

from itertools import pairwise
from math import sqrt

import numpy as np

from engine.house.features import FEATURES
from engine.house.network import Floats, Network

WIDTHS = (FEATURES, 128, 64, 32, 2)
_DECAY = 0.02


class Optimiser:
    def __init__(self, generator: np.random.Generator, widths: tuple[int, ...] = WIDTHS) -> None:
        size = sum((fan_in + 1) * fan_out for fan_in, fan_out in pairwise(widths))
        # One flat array each, seen through views as layers, so that an update is a few calls.
        self._values, self._average, self._gradient, self._momentum, self._scale = np.zeros(
            (5, size), np.float32
        )
        self.network = _as_layers(self._values, widths)
        self.averaged = _as_layers(self._average, widths)
        self._gradients = _as_layers(self._gradient, widths)
        self._steps = 0
        for weights in self.network.weights:
            weights[:] = generator.normal(0, sqrt(1 / len(weights)), weights.shape)
        self.network.weights[-1][:] *= 0.1

    def step(self, rows: Floats, targets: Floats, rate: float) -> None:
        weights, biases = self.network
        layers = [rows]
        for depth in range(len(weights) - 1):
            layer = layers[-1] @ weights[depth]
            layer += biases[depth]
            layers.append(np.maximum(layer, 0, out=layer))
        error = (layers[-1] @ weights[-1] + biases[-1] - targets) / len(rows)
        ones = np.ones(len(rows), np.float32)
        for depth in reversed(range(len(weights))):
            np.matmul(layers[depth].T, error, out=self._gradients.weights[depth])
            np.matmul(ones, error, out=self._gradients.biases[depth])
            if depth:
                error = error @ weights[depth].T
                error *= layers[depth] > 0

        self._steps += 1
        # The tiny terms keep unused weights out of denormal numbers, which are very slow.
        self._momentum += 0.1 * (self._gradient + 1e-20 - self._momentum)
        self._scale += 0.005 * (self._gradient**2 + 1e-14 - self._scale)
        rate *= sqrt(1 - 0.995**self._steps)
        self._values -= rate * (self._momentum / np.sqrt(self._scale) + _DECAY * self._values)

    def average(self, share: float) -> None:
        """Move `averaged` towards the network. It plays better than any one step's weights."""
        self._average += share * (self._values - self._average)


def _as_layers(flat: Floats, widths: tuple[int, ...]) -> Network:
    weights, biases, at = [], [], 0
    for fan_in, fan_out in pairwise(widths):
        weights.append(flat[at : at + fan_in * fan_out].reshape(fan_in, fan_out))
        at += (fan_in + 1) * fan_out
        biases.append(flat[at - fan_out : at])
    return Network(tuple(weights), tuple(biases))
