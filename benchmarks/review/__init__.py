"""Checking that what the review says is true, on seeds that it was not fitted to."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the workers
