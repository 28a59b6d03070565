"""The parser over HTTP. This package needs the `serve` extra."""
