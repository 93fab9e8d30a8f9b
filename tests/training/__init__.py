import os
import shutil

import pytest

needs_compiler = pytest.mark.skipif(
    not (shutil.which("g++") or os.environ.get("CI")), reason="There is no g++."
)
