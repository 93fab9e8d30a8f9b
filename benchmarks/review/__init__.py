"""Fitting the review's numbers (`fit`), and checking on other seeds that what it says is true."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the workers
