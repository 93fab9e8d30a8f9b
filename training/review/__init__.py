"""Fitting the review's numbers (`fit`), to games between quick simulated players (`simulator`)."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the workers
