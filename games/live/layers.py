"""Released names, which now live in `core.layers`."""

from core.layers import PATIENCE, LocalChannelLayer, layer_answers

__all__ = ["PATIENCE", "LocalChannelLayer", "layer_answers"]
