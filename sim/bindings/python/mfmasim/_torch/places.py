"""Which module is running, forward or backward."""

import collections
import contextlib
import sys
import threading
import traceback
import weakref
from collections.abc import Iterator
from typing import Any

import torch
from torch.nn.modules import module as modules
from torch.utils._pytree import tree_flatten

OUTSIDE = "(no module)"


class Places:
    def __init__(self) -> None:
        self._running: list[tuple[Any, str]] = []  # the frame of each module's call, and its name
        self._names: dict[int, str] = {}
        self._namesakes: dict[str, Any] = collections.defaultdict(weakref.WeakKeyDictionary)
        self._backward: str | None = None
        self._thread = 0

    def now(self) -> tuple[str, bool]:
        """The module's name, and whether its gradients are being computed."""
        if self._innermost():
            return self._running[-1][1], False
        return (self._backward, True) if self._backward else (OUTSIDE, False)

    @contextlib.contextmanager
    def watch(self) -> Iterator[None]:
        self._running, self._backward, self._thread = [], None, threading.get_ident()
        before = modules.register_module_forward_pre_hook(self._enter)
        after = modules.register_module_forward_hook(self._leave)
        with before, after:
            yield

    def claim(self, results: Any) -> None:
        """Gives the running module the steps of the backward pass that have no owner yet."""
        name = self._innermost() or OUTSIDE
        nodes = [x.grad_fn for x in tree_flatten(results)[0] if isinstance(x, torch.Tensor)]
        while nodes:
            node = nodes.pop()
            if node is not None and node.next_functions and self not in node.metadata:
                node.metadata[self] = True
                node.register_prehook(lambda _: setattr(self, "_backward", name))
                node.register_hook(lambda *_: setattr(self, "_backward", None))
                nodes += [earlier for earlier, _ in node.next_functions]

    def _innermost(self) -> str | None:
        """Forgets the calls that have ended, since no hook tells of an exception."""
        frames = {frame for frame, _ in traceback.walk_stack(sys._getframe(1))}
        self._running = [call for call in self._running if call[0] in frames]
        return self._running[-1][1] if self._running else None

    def _name(self, module: Any, path: str) -> str:
        """Modules of two models may have the same path, and are then numbered."""
        name = path or type(module).__name__
        number = self._namesakes[name].setdefault(module, len(self._namesakes[name]) + 1)
        return name if number == 1 else f"{name} ({number})"

    def _enter(self, module: Any, inputs: Any) -> None:
        if threading.get_ident() != self._thread:  # hooks are global, but modes are not
            return
        self.claim(inputs)
        if not self._running and not self._backward:
            self._names = {
                id(part): self._name(part, path) for path, part in module.named_modules()
            }
        self._running.append(
            (sys._getframe(1), self._names.get(id(module)) or self._name(module, ""))
        )

    def _leave(self, module: Any, inputs: Any, results: Any) -> None:
        if threading.get_ident() == self._thread:
            self.claim(results)
            del self._running[-1:]
