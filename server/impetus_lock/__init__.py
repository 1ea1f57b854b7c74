"""A writing partner that will not let a writer stall."""

__version__ = "0.1.0"
