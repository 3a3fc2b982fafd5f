"""A seeded generator of programs that use texture references. They are valid for CUDA 11.8 and deterministic."""

from .program import Program, generate

__all__ = ["Program", "generate"]
