"""Which module is running, forward or backward."""

import contextlib
import threading
from collections.abc import Iterator
from typing import Any

import torch
from torch.nn.modules import module as modules
from torch.utils._pytree import tree_flatten

OUTSIDE = "(no module)"


class Places:
    def __init__(self) -> None:
        self._running: list[tuple[Any, str]] = []
        self._names: dict[int, str] = {}
        self._backward: str | None = None
        self._thread = 0

    def now(self) -> tuple[str, bool]:
        """The module's name, and whether its gradients are being computed."""
        if self._running:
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
        name = self._running[-1][1] if self._running else OUTSIDE
        nodes = [x.grad_fn for x in tree_flatten(results)[0] if isinstance(x, torch.Tensor)]
        while nodes:
            node = nodes.pop()
            if node is not None and node.next_functions and self not in node.metadata:
                node.metadata[self] = True
                node.register_prehook(lambda _: setattr(self, "_backward", name))
                node.register_hook(lambda *_: setattr(self, "_backward", None))
                nodes += [earlier for earlier, _ in node.next_functions]

    def _enter(self, module: Any, inputs: Any) -> None:
        if threading.get_ident() != self._thread:  # hooks are global, but modes are not
            return
        self.claim(inputs)
        kind = type(module).__name__
        if not self._running and not self._backward:
            self._names = {id(part): name or kind for name, part in module.named_modules()}
        self._running.append((module, self._names.get(id(module), kind)))

    def _leave(self, module: Any, inputs: Any, results: Any) -> None:
        if threading.get_ident() != self._thread:
            return
        self.claim(results)
        while self._running and self._running.pop()[0] is not module:
            pass  # an exception ended that one
